#include "core/analysis/compare/lifted/term_changes.h"

#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/lifted/doubts.h"
#include "core/analysis/compare/lifted/regions.h"
#include "core/analysis/compare/lifted/reorderings.h"
#include "core/analysis/compare/lifted/signatures.h"
#include "core/analysis/compare/lifted/term_numbers.h"
#include "core/analysis/compare/lifted/term_wording.h"
#include "core/analysis/compare/lifted/weight_changes.h"
#include "core/analysis/tensor/tiling.h"

#include <algorithm>

namespace netlens::compare {
namespace {

using terms::Operand;
using terms::Term;
using terms::TermId;
using OperandPair = std::array<Operand, 2>;

class TermChecker {
public:
    TermChecker(const TermGraphs& graphs, const Matching& matching, TermReport& report, Progress& progress)
        : m_graphs(graphs), m_matching(matching), m_report(report), m_regions(graphs, matching),
          m_weights(graphs, report, progress), m_loose(graphs.models), m_readCounts(matching.size(kA)),
          m_isFolded(matching.size(kA)), m_layoutsDiffer(matching.size(kA)), m_ordersMayDiffer(matching.size(kA)),
          m_isReordered(findReorderedTerms(graphs, matching)) {
        m_found.changed.resize(matching.size(kA));
    }

    TermDifferences run() && {
        for (const Pair terms : m_matching.pairs()) {
            if (m_graphs.term(kA, terms[kA]).needed) addReaders(terms);
        }
        for (const Pair values : m_graphs.outputs) {
            const Operand* a = m_graphs.operand(kA, values[kA]);
            const Operand* b = m_graphs.operand(kB, values[kB]);
            if (a != nullptr && b != nullptr)
                m_readers.push_back({.outputs = values, .operands = {pastAbsorbed(*a, *b)}});
        }
        prepare();
        for (const Readers& readers : m_readers) check(readers);
        m_regions.report(m_report);
        m_found.replaced = m_regions.links();
        return std::move(m_found);
    }

private:
    /// Two paired terms, or two paired outputs of the graphs, with the operands that they read.
    struct Readers {
        Pair terms{kNone, kNone};
        Pair outputs{kNone, kNone};
        std::vector<OperandPair> operands;
    };

    struct Findings {
        std::vector<Change> changes;
        std::vector<Change> loose;    ///< numbers that agree only because large ones cancelled
        std::vector<double> factors;  ///< of the changes that only scale an operand
        bool layoutsDiffer = false;   ///< an operand's shape or order is not the same on both sides
        bool readsReordered = false;  ///< it reads terms that `findReorderedTerms` found
        bool ordersAgree = false;     ///< some operand's rows are known to correspond
        bool ordersMayDiffer = false; ///< some operand's rows are not known to correspond
        bool readsUndecided = false;  ///< it reads an undecided region
    };

    [[nodiscard]] OperandPair pastAbsorbed(const Operand& a, const Operand& b) const {
        return {m_regions.pastAbsorbed(kA, a), m_regions.pastAbsorbed(kB, b)};
    }

    void addReaders(Pair terms) {
        const Term& a = m_graphs.term(kA, terms[kA]);
        const std::vector<const Operand*> others = operandsLike(a, m_graphs.term(kB, terms[kB]), m_matching);
        std::vector<OperandPair>& operands = m_readers.emplace_back(Readers{terms}).operands;
        for (std::size_t place = 0; place < std::min(a.operands.size(), others.size()); ++place)
            operands.push_back(pastAbsorbed(a.operands[place], *others[place]));
        if (!a.commutes() || operands.size() != 2 || arePaired(operands[0]) || arePaired(operands[1])) return;
        if (arePaired({operands[0][kA], operands[1][kB]})) std::swap(operands[0][kB], operands[1][kB]);
    }

    [[nodiscard]] bool arePaired(const OperandPair& operands) const {
        return !operands[kA].isConstant() && !operands[kB].isConstant() &&
               m_matching.joins({operands[kA].term, operands[kB].term});
    }

    [[nodiscard]] bool isUnpaired(std::size_t side, const Operand& operand) const {
        return !operand.isConstant() && !m_matching.has(side, operand.term);
    }

    /// Does what must be known of all readers before one is checked: links the regions, and compares the constants.
    void prepare() {
        for (const Readers& readers : m_readers) {
            for (const OperandPair& operands : readers.operands) {
                if (arePaired(operands)) ++m_readCounts[operands[kA].term];
                if (isUnpaired(kA, operands[kA]) && isUnpaired(kB, operands[kB]))
                    m_regions.link({operands[kA].term, operands[kB].term});
            }
        }
        for (const Readers& readers : m_readers) {
            for (const OperandPair& operands : readers.operands) {
                const auto& [a, b] = operands;
                if (arePaired(operands) && !areScaledAlike(a, b) && m_readCounts[a.term] == 1)
                    m_isFolded[a.term] = m_weights.foldScaling({a.term, b.term}, operands);
            }
        }
        for (const Readers& readers : m_readers) {
            for (std::size_t place = 0; place < readers.operands.size(); ++place) {
                const auto& [a, b] = readers.operands[place];
                if (a.isConstant() && b.isConstant())
                    m_weights.expect({readers.terms, place, a.name, {a.constant(), b.constant()}});
            }
        }
        m_weights.compareAll();
        m_weights.findMergedLayers(m_regions);
    }

    /// Checks two operands that are not both constants. With `keepsAxes`, axes of size 1 count as a part of the shape.
    void checkData(const OperandPair& operands, const std::string& name, bool keepsAxes, Findings& found) {
        const auto& [a, b] = operands;
        const bool sameShape =
            keepsAxes ? a.shape() == b.shape() : withoutUnitAxes(a.shape()) == withoutUnitAxes(b.shape());
        const bool sameLayout = sameShape && a.view.sameOrder(b.view);
        if (isUnpaired(kA, a) || isUnpaired(kB, b)) {
            found.ordersMayDiffer = true;
            found.layoutsDiffer = found.layoutsDiffer || !sameLayout;
            for (const std::size_t side : kSides)
                found.readsUndecided = found.readsUndecided || (isUnpaired(side, operands[side]) &&
                                                                m_regions.isUndecided(side, operands[side].term));
            return;
        }
        if (!arePaired(operands)) {
            found.layoutsDiffer = found.layoutsDiffer || !sameLayout;
            found.readsReordered = !a.isConstant() && !b.isConstant() && m_isReordered[a.term] &&
                                   m_isReordered[m_matching.partner(kB, b.term)];
            return addChange(
                found.changes,
                {Change::Aspect::Input, name, {describeSource(m_graphs, kA, a), describeSource(m_graphs, kB, b)}});
        }
        if (!m_isFolded[a.term] && !areScaledAlike(a, b)) {
            addChange(found.changes, {Change::Aspect::Input, name, {describeScaling(a), describeScaling(b)}});
            if (a.offset.is(0) && b.offset.is(0)) found.factors.push_back(b.factor.value / a.factor.value);
        } else if (!m_isFolded[a.term] && m_loose.inScaling(a, b)) {
            addChange(found.loose, {Change::Aspect::Input, name, {describeScaling(a), describeScaling(b)}});
        }
        (m_ordersMayDiffer[a.term] ? found.ordersMayDiffer : found.ordersAgree) = true;
        const bool isExplained = m_layoutsDiffer[a.term] || (m_ordersMayDiffer[a.term] && !sameLayout);
        found.layoutsDiffer = found.layoutsDiffer || isExplained;
        if (sameLayout || isExplained) return;
        const std::array steps{describeSteps(m_graphs.computations[kA], a),
                               describeSteps(m_graphs.computations[kB], b)};
        if (sameShape || steps[kA] != steps[kB]) addChange(found.changes, {Change::Aspect::Layout, name, steps});
        if (!sameShape) addChange(found.changes, changeOfShape(name, a.shape(), b.shape()));
        found.layoutsDiffer = true;
    }

    /// Returns why the terms may differ in more, if they may.
    std::string checkTerms(Pair terms, Findings& found) {
        const Term& a = m_graphs.term(kA, terms[kA]);
        const Term& b = m_graphs.term(kB, terms[kB]);
        compareArguments(a, b, found.layoutsDiffer, found.changes);
        m_loose.findInArguments(a, b, found.loose);
        std::string reason = compareDoubts(m_graphs.models, {&a, &b}, found.changes);
        if (a.operands.size() != b.operands.size() && reason.empty() && a.kind != Term::Kind::Input)
            noteChange(found.changes, Change::Aspect::Attribute, Text::tr("operands"),
                       std::to_string(a.operands.size()), std::to_string(b.operands.size()));

        if (withoutUnitAxes(a.shape) != withoutUnitAxes(b.shape)) {
            // The other shape of a layer is reported with its weight, and that of an input with the signature.
            const bool isExplained = found.layoutsDiffer || !found.changes.empty() || !reason.empty() ||
                                     a.isLinearOrConvolution() || m_graphs.inputOf(kA, terms[kA]) != kNone;
            if (!isExplained) addChange(found.changes, changeOfShape({}, a.shape, b.shape));
            found.layoutsDiffer = true;
        }
        m_layoutsDiffer[terms[kA]] = found.layoutsDiffer;
        m_ordersMayDiffer[terms[kA]] = found.ordersMayDiffer && !found.ordersAgree &&
                                       a.kind != Term::Kind::Convolution && a.kind != Term::Kind::Product;
        return reason;
    }

    /// Why the changes that were found may not be real differences. Empty if they are.
    std::string whyUndecided(Pair terms, const Findings& found) {
        const bool isOutput = terms[kA] == kNone;
        if (found.changes.empty()) return {};
        if (found.readsUndecided || (!isOutput && m_regions.isReadByUndecided(terms)))
            return Text::tr("what is undecided beside it may make up for it");
        const auto isOfOperand = [](const Change& change) {
            return change.aspect != Change::Aspect::Attribute && change.aspect != Change::Aspect::Values;
        };
        const bool isReordered = (found.readsReordered && found.changes.size() == 1) ||
                                 (!isOutput && m_isReordered[terms[kA]] && found.factors.empty() &&
                                  std::ranges::all_of(found.changes, isOfOperand));
        return isReordered ? Text::tr("these may be two ways to compute the same") : std::string();
    }

    /// The constants come last, because what may differ in them depends on the layout of the data.
    Findings checkOperands(const Readers& readers) {
        const Term* term = readers.terms[kA] == kNone ? nullptr : &m_graphs.term(kA, readers.terms[kA]);
        const bool keepsAxes = term == nullptr ? m_outputsKeepAxes : term->kind == Term::Kind::Opaque;
        const bool hasOneInput = readers.operands.size() == 1 || (term != nullptr && term->takesScaling());
        Findings found;
        for (std::size_t place = 0; place < readers.operands.size(); ++place) {
            const auto& [a, b] = readers.operands[place];
            if (a.isConstant() && b.isConstant()) continue;
            std::string name = elided(a.name, kLongestNameInChange);
            if (a.name.empty() && !hasOneInput) name = std::to_string(place + 1);
            checkData(readers.operands[place], name, keepsAxes, found);
        }
        const bool layoutsMayDiffer = found.layoutsDiffer || (found.ordersMayDiffer && !found.ordersAgree);
        for (std::size_t place = 0; place < readers.operands.size(); ++place) {
            const auto& [a, b] = readers.operands[place];
            if (!a.isConstant() || !b.isConstant()) continue;
            m_weights.report({readers.terms, place, a.name, {a.constant(), b.constant()}}, layoutsMayDiffer,
                             found.changes, found.loose);
        }
        return found;
    }

    void check(const Readers& readers) {
        const bool isOutput = readers.terms[kA] == kNone;
        Findings found = checkOperands(readers);
        std::string reason = isOutput ? std::string() : checkTerms(readers.terms, found);
        const std::string excuse = whyUndecided(readers.terms, found);
        const bool isChanged = !found.changes.empty() && excuse.empty();
        if (!excuse.empty()) reason = excuse;
        if (found.changes.empty() && reason.empty() && !found.loose.empty()) {
            found.changes = std::move(found.loose);
            reason = Text::tr("large numbers cancel here, so rounding may hide a difference");
        }
        if (!isOutput) {
            m_found.changed[readers.terms[kA]] = !found.changes.empty();
            Tally& tally = m_report.findings().operations;
            if (m_graphs.term(kA, readers.terms[kA]).kind != Term::Kind::Input && (isChanged || reason.empty()))
                ++(isChanged ? tally.changed : tally.same);
        }
        if (found.changes.empty() && reason.empty()) return;
        const Difference::Kind kind = isChanged ? Difference::Kind::Changed : Difference::Kind::Undecided;
        Difference difference = isOutput ? ofOutput(readers.outputs, kind) : ofTerms(readers.terms, kind);
        const bool onlyScales = !found.factors.empty() && found.factors.size() == found.changes.size();
        difference.items.front().changes = std::move(found.changes);
        if (!isChanged) difference.reason = std::move(reason);
        // A node that is several terms has one entry for the same doubt.
        if (isChanged || isOutput || m_doubted.insert(difference.items.front().ids).second)
            m_report.add(std::move(difference), readers.terms[kA],
                         onlyScales ? std::optional(found.factors[0]) : std::nullopt);
    }

    [[nodiscard]] Difference ofTerms(Pair terms, Difference::Kind kind) const {
        std::array<std::vector<NodeId>, 2> nodes;
        for (const std::size_t side : kSides) {
            if (const NodeId node = m_graphs.term(side, terms[side]).node; node != kNone) nodes[side] = {node};
        }
        return m_report.ofNodes(kind, m_graphs.graphs, nodes);
    }

    [[nodiscard]] Difference ofOutput(Pair values, Difference::Kind kind) const {
        return {.subject = Difference::Subject::Output,
                .kind = kind,
                .name = std::string(m_graphs.models[kB]->values[values[kB]].name),
                .items = {{values}},
                .graphs = m_graphs.graphs};
    }

    const TermGraphs& m_graphs;
    const Matching& m_matching;
    TermReport& m_report;
    Regions m_regions;
    WeightChanges m_weights;
    LooseAgreements m_loose;
    std::vector<Readers> m_readers; ///< each after those of its operands
    // These are by term of the first graph.
    std::vector<std::uint32_t> m_readCounts;
    /// The two sides scale its result differently, and their weights make up for that.
    std::vector<bool> m_isFolded;
    /// Its result has another layout, for a cause that is already reported, so that its readers need not be.
    std::vector<bool> m_layoutsDiffer;
    /// Its rows come from terms that have no partners, so their order on the two sides may not correspond.
    std::vector<bool> m_ordersMayDiffer;
    std::vector<bool> m_isReordered;

    bool m_outputsKeepAxes = haveInputsOfSameRanks(m_graphs);
    std::set<Pair> m_doubted; ///< the nodes that have an undecided entry
    TermDifferences m_found;
};

} // namespace

TermDifferences findTermDifferences(const TermGraphs& graphs, const Matching& matching, TermReport& report,
                                    Progress& progress) {
    return TermChecker(graphs, matching, report, progress).run();
}

} // namespace netlens::compare
