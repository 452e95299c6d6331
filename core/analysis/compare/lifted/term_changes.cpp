#include "core/analysis/compare/lifted/term_changes.h"

#include "core/analysis/compare/attributes.h"
#include "core/analysis/compare/lifted/regions.h"
#include "core/analysis/compare/lifted/reorderings.h"
#include "core/analysis/compare/lifted/signatures.h"
#include "core/analysis/compare/lifted/stored_nodes.h"
#include "core/analysis/compare/lifted/term_numbers.h"
#include "core/analysis/compare/lifted/term_wording.h"
#include "core/analysis/compare/lifted/weight_changes.h"
#include "core/analysis/tensor/tiling.h"
#include "core/model/describe.h"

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
    /// Two paired terms, or two outputs.
    struct Readers {
        Pair terms{kNone, kNone};
        Pair outputs{kNone, kNone};
        std::vector<OperandPair> operands;
    };

    struct Findings {
        std::vector<Change> changes;
        std::vector<Change> loose;   ///< numbers that agree only because large ones cancelled
        std::vector<double> factors; ///< of the changes that only scale an operand
        bool layoutsDiffer = false;
        bool readsReordered = false;
        bool ordersAgree = false;     ///< an operand's rows are known to correspond
        bool ordersMayDiffer = false; ///< an operand's are not
        bool readsUndecided = false;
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
                    m_weights.expect(readers.terms, place, {a.constant(), b.constant()});
            }
        }
        m_weights.compareAll();
        m_weights.findMergedLayers(m_regions);
    }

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
        if (!sameShape)
            addChange(
                found.changes,
                {Change::Aspect::Shape, name, {describeShape(shapeOf(a.shape())), describeShape(shapeOf(b.shape()))}});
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
            // A layer's weight has an entry then, and so has an input.
            const bool isExplained = found.layoutsDiffer || !found.changes.empty() || !reason.empty() ||
                                     a.kind == Term::Kind::Linear || a.kind == Term::Kind::Convolution ||
                                     m_graphs.inputOf(kA, terms[kA]) != kNone;
            if (!isExplained)
                addChange(
                    found.changes,
                    {Change::Aspect::Shape, {}, {describeShape(shapeOf(a.shape)), describeShape(shapeOf(b.shape))}});
            found.layoutsDiffer = true;
        }
        m_layoutsDiffer[terms[kA]] = found.layoutsDiffer;
        m_ordersMayDiffer[terms[kA]] = found.ordersMayDiffer && !found.ordersAgree &&
                                       a.kind != Term::Kind::Convolution && a.kind != Term::Kind::Product;
        return reason;
    }

    /// Why the changes that were found may be none, if they may.
    std::string excuseFor(Pair terms, const Findings& found) {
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

    void check(const Readers& readers) {
        const bool isOutput = readers.terms[kA] == kNone;
        const Term* term = isOutput ? nullptr : &m_graphs.term(kA, readers.terms[kA]);
        const bool keepsAxes = isOutput ? m_outputsKeepAxes : term->kind == Term::Kind::Opaque;
        Findings found;
        for (const bool constants : {false, true}) {
            for (std::size_t place = 0; place < readers.operands.size(); ++place) {
                const auto& [a, b] = readers.operands[place];
                if ((a.isConstant() && b.isConstant()) != constants) continue;
                const bool isOnly = readers.operands.size() == 1 || (term != nullptr && term->takesScaling());
                const std::string name = !a.name.empty() ? elided(a.name, 80) : isOnly ? "" : std::to_string(place + 1);
                const bool isOrderOpen = found.layoutsDiffer || (found.ordersMayDiffer && !found.ordersAgree);
                if (constants)
                    m_weights.report(readers.terms, place, a.name, {a.constant(), b.constant()}, isOrderOpen,
                                     found.changes, found.loose);
                if (!constants) checkData(readers.operands[place], name, keepsAxes, found);
            }
        }
        std::string reason = isOutput ? std::string() : checkTerms(readers.terms, found);
        const std::string excuse = excuseFor(readers.terms, found);
        const bool isChanged = !found.changes.empty() && excuse.empty();
        if (!excuse.empty()) reason = excuse;
        if (found.changes.empty() && reason.empty() && !found.loose.empty()) {
            found.changes = std::move(found.loose);
            reason = Text::tr("large numbers cancel here, so rounding may hide a difference");
        }
        if (!isOutput) {
            m_found.changed[readers.terms[kA]] = !found.changes.empty();
            Tally& tally = m_report.findings().operations;
            if (term->kind != Term::Kind::Input && (isChanged || reason.empty()))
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
    std::vector<bool> m_isFolded;      ///< the weights make up for what scales its result
    std::vector<bool> m_layoutsDiffer; ///< for a cause that is reported, so that its readers need not be
    std::vector<bool>
        m_ordersMayDiffer; ///< its rows come from terms that have no partners, in an order that those chose
    std::vector<bool> m_isReordered;
    bool m_outputsKeepAxes = haveInputsOfSameRanks(m_graphs);
    std::set<Pair> m_doubted;
    TermDifferences m_found;
};

} // namespace

TermDifferences findTermDifferences(const TermGraphs& graphs, const Matching& matching, TermReport& report,
                                    Progress& progress) {
    return TermChecker(graphs, matching, report, progress).run();
}

} // namespace netlens::compare
