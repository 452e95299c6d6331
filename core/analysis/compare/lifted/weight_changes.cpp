#include "core/analysis/compare/lifted/weight_changes.h"

#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/lifted/term_wording.h"

namespace netlens::compare {
namespace {

using terms::Constant;
using terms::Term;
using AgreementVerdict = Agreement::Verdict;

// Among the operands of a term that `takesScaling`.
constexpr std::size_t kWeightPlace = 1;
constexpr std::size_t kBiasPlace = 2;

Change changeOfValues(const Agreement& agreement, std::string name) {
    Change change{Change::Aspect::Values, std::move(name)};
    if (agreement.factor) change.texts = {"w", fmt::format("{:.5g}·w", *agreement.factor)};
    if (agreement.reordered) change.texts = {"w", Text::tr("w in another order")};
    return change;
}

} // namespace

bool WeightChanges::foldScaling(Pair terms, const std::array<terms::Operand, 2>& operands) {
    std::array<std::array<Constant, 2>, 2> weights;
    for (const std::size_t side : kSides) {
        const Term& term = m_graphs.term(side, terms[side]);
        const auto spread = [&](terms::Approximate number) {
            return viewed(scalarConstant(number), terms::expanding({}, term.shape));
        };
        auto found = shapes::ifKnown(
            [&] { return weightsWith(term, spread(operands[side].factor), spread(operands[side].offset)); });
        if (!found || !*found) return false;
        weights[side] = std::move(**found);
    }
    for (std::size_t place = 0; place < 2; ++place) {
        const ConstantPair constants{weights[kA][place], weights[kB][place]};
        if (constants[kA].view.shape != constants[kB].view.shape ||
            compareConstants(constants, m_progress).verdict != AgreementVerdict::Same)
            return false;
    }
    m_folded.emplace(terms[kA], std::move(weights));
    return true;
}

ConstantPair WeightChanges::folded(const ConstantOperands& operands) const {
    const auto found = m_folded.find(operands.terms[kA]);
    if (found == m_folded.end() || operands.place == 0) return operands.constants;
    return {found->second[kA][operands.place - kWeightPlace], found->second[kB][operands.place - kWeightPlace]};
}

void WeightChanges::expect(const ConstantOperands& operands) {
    if (operands.constants[kA].view.shape != operands.constants[kB].view.shape) return;
    ConstantPair constants = folded(operands);
    m_agreements.add(constants);
    const bool isWeightOrBias = operands.place == kWeightPlace || operands.place == kBiasPlace;
    if (isWeightOrBias && m_graphs.term(kA, operands.terms[kA]).takesScaling())
        (operands.place == kWeightPlace ? m_layers : m_biases).emplace_back(operands.terms, std::move(constants));
}

void WeightChanges::findMergedLayers(Regions& regions) {
    for (const auto& [terms, weights] : m_layers) {
        if (m_graphs.term(kA, terms[kA]).isLinearOrConvolution() &&
            m_agreements.of(weights).verdict == AgreementVerdict::Different && regions.noteMerge(terms))
            m_merged.insert(terms[kA]);
    }
    for (const auto& [terms, biases] : m_biases) {
        const Agreement& agreement = m_agreements.of(biases);
        if (agreement.verdict == AgreementVerdict::Different && regions.isReadByUndecided(terms))
            m_movedBiases.insert(&agreement);
    }
}

void WeightChanges::addEntry(Pair terms, Pair tensors, Change change, const Agreement& agreement) {
    if (!m_reportedWeights.insert(tensors).second) return;
    const bool isClose = agreement.verdict == AgreementVerdict::Close;
    const bool isMerged = m_merged.contains(terms[kA]) || m_movedBiases.contains(&agreement);
    Pair readers{kNone, kNone};
    for (const std::size_t side : kSides)
        readers[side] = terms[side] == kNone ? kNone : m_graphs.term(side, terms[side]).node;
    Difference difference = m_report.ofWeights(
        isClose || isMerged ? Difference::Kind::Undecided : Difference::Kind::Changed, tensors, readers);
    difference.items.front().changes = {std::move(change)};
    difference.figures = agreement.figures;
    if (isMerged) difference.reason = Text::tr("what is undecided beside it may make up for it");
    if (isClose) difference.reason = Text::tr("it is quantized, and rounding is not known to explain the difference");
    m_report.add(std::move(difference), terms[kA], agreement.factor);
}

/// If both terms have a batch norm folded into them, reports the epsilon or the stored vector of it that differs.
/// Returns whether it found one.
bool WeightChanges::reportBatchNormChange(Pair terms, const ConstantPair& constants) {
    const Term& a = m_graphs.term(kA, terms[kA]);
    const Term& b = m_graphs.term(kB, terms[kB]);
    if (a.batchNorm == kNone || b.batchNorm == kNone) return false;
    if (!std::ranges::equal(a.foldedArguments, b.foldedArguments, areEqual)) {
        if (!m_reportedFolds.insert(terms[kA]).second) return true;
        Difference difference =
            m_report.ofNodes(Difference::Kind::Changed, m_graphs.graphs, {{{a.batchNorm}, {b.batchNorm}}});
        difference.items.front().changes = {
            {Change::Aspect::Attribute,
             std::string(a.foldedArguments[0].name),
             {describeArgument(a.foldedArguments[0]), describeArgument(b.foldedArguments[0])}}};
        m_report.add(std::move(difference), terms[kA]);
        return true;
    }
    const std::vector<TensorId>& first = constants[kA].elements->origin.weights;
    const std::vector<TensorId>& second = constants[kB].elements->origin.weights;
    bool found = false;
    for (std::size_t index = 0; first.size() == second.size() && index < first.size(); ++index) {
        const std::optional<ConstantPair> parts = shapes::ifKnown([&] {
            return ConstantPair{terms::tensorConstant(*m_graphs.models[kA], first[index]),
                                terms::tensorConstant(*m_graphs.models[kB], second[index])};
        });
        if (!parts || (*parts)[kA].view.shape.size() != 1 || (*parts)[kA].view.shape != (*parts)[kB].view.shape)
            continue;
        const Agreement agreement = compareConstants(*parts, m_progress);
        if (agreement.verdict != AgreementVerdict::Different) continue;
        addEntry(terms, {first[index], second[index]}, changeOfValues(agreement, {}), agreement);
        found = true;
    }
    return found;
}

void WeightChanges::report(const ConstantOperands& operands, bool layoutsDiffer, std::vector<Change>& changes,
                           std::vector<Change>& loose) {
    const Pair terms = operands.terms;
    const Str name = operands.name;
    const ConstantPair& given = operands.constants;
    const Term* a = terms[kA] == kNone ? nullptr : &m_graphs.term(kA, terms[kA]);
    const bool isLayer = a != nullptr && (a->isLinearOrConvolution() || a->kind == Term::Kind::Lookup);
    const Pair tensors{mainWeightOf(*m_graphs.models[kA], given[kA]), mainWeightOf(*m_graphs.models[kB], given[kB])};
    const bool areStored = tensors[kA] != kNone && tensors[kB] != kNone;
    if (given[kA].view.shape != given[kB].view.shape) {
        Change change = changeOfShape(areStored ? "" : std::string(name), given[kA].view.shape, given[kB].view.shape);
        if (isLayer && areStored) return addEntry(terms, tensors, std::move(change), {AgreementVerdict::Different});
        if (!layoutsDiffer) changes.push_back(std::move(change));
        return;
    }
    const ConstantPair constants = folded(operands);
    const Agreement& agreement = m_agreements.of(constants);
    const bool foldsBatchNorm =
        a != nullptr && (a->batchNorm != kNone || m_graphs.term(kB, terms[kB]).batchNorm != kNone);
    m_report.noteConstants(constants, agreement, foldsBatchNorm);
    if (agreement.verdict == AgreementVerdict::Loose) {
        if (!foldsBatchNorm || !reportBatchNormChange(terms, constants))
            loose.push_back({Change::Aspect::Values, std::string(name)});
        return;
    }
    // A large mean can hide a change of the bias in its rounding.
    if (agreement.verdict == AgreementVerdict::Same && foldsBatchNorm && operands.place == kBiasPlace)
        std::ignore = reportBatchNormChange(terms, constants);
    if (agreement.verdict == AgreementVerdict::Same || agreement.verdict == AgreementVerdict::Unread) return;
    if (layoutsDiffer && !isLayer && agreement.reordered) return;

    const auto numbers = shapes::ifKnown([&] { return std::array{scalarOf(constants[kA]), scalarOf(constants[kB])}; });
    if (numbers && (*numbers)[kA] && (*numbers)[kB] && !(isLayer && areStored)) {
        const auto text = [&](std::size_t side) {
            return describeNumber((*numbers)[side].value_or(terms::Approximate()));
        };
        return addChange(changes, {name.empty() ? Change::Aspect::Values : Change::Aspect::Attribute,
                                   std::string(name),
                                   {text(kA), text(kB)}});
    }
    // A constant with many readers, such as a mask or a table of positions, is reported once.
    if (!m_reported.insert(&agreement).second) return;
    if (foldsBatchNorm && reportBatchNormChange(terms, constants)) return;
    // A change in a batch norm shows in both the weight and the bias that it was folded into.
    if (foldsBatchNorm && !m_reportedFolds.insert(terms[kA]).second) return;
    if (areStored) return addEntry(terms, tensors, changeOfValues(agreement, {}), agreement);
    changes.push_back(changeOfValues(agreement, std::string(name)));
}

} // namespace netlens::compare
