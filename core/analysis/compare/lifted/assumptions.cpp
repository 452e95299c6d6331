#include "core/analysis/compare/lifted/assumptions.h"

#include "core/analysis/compare/lifted/term_wording.h"
#include "core/analysis/terms/bounds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace netlens::compare {
namespace {

using terms::Assumption;
using terms::Interval;
using terms::Term;
using terms::TermId;

/// A quantization should divide an activation's range into at least this many steps, and keep this share of the range.
constexpr double kFewestSteps = 16;
constexpr double kLeastShareKept = 2.0 / 3;
/// The share for a clamp is smaller, because values often stay well below a limit such as that of ReLU6.
constexpr double kLeastShareOfClamp = 1.0 / 8;
/// Networks keep their activations within a few orders of magnitude of 1. Pixels and coordinates are the largest.
constexpr double kLargestUsualStep = 4;
constexpr double kNarrowestUsualRange = 1.0 / 32;

/// How to report an assumption that may not hold.
struct Objection {
    Difference::Kind kind = Difference::Kind::Undecided;
    std::string reason;
};

std::string describeInterval(Interval range) {
    return describeArgument({.numbers = {{range.least}, {range.most}}});
}

bool hasOneSign(Interval range, double slack) {
    return range.least >= -slack || range.most <= slack;
}

class AssumptionChecker {
public:
    AssumptionChecker(const TermGraphs& graphs, const Matching& matching) : m_graphs(graphs), m_matching(matching) {
        for (const std::size_t side : kSides) {
            const terms::Computation& computation = graphs.computations[side];
            m_bounds[side] = boundsOfTerms(computation, rangesOfInputs(side));
            for (const Assumption& assumption : computation.assumptions)
                m_assumed[side].insert(keyOfAssumption(side, assumption));
            for (const Term& term : computation.terms) {
                if (term.kind == Term::Kind::Elementwise && term.function == ops::Function::Clamp)
                    m_clamped[side].insert(term.operands[0].term);
            }
        }
    }

    /// Nodes with the same objection share an entry.
    void report(std::size_t side, TermReport& report) const {
        std::map<std::string, std::pair<Difference, TermId>> entries;
        std::set<AssumptionKey> seen;
        for (const Assumption& assumption : m_graphs.computations[side].assumptions) {
            const std::optional<Objection> objection = objectionTo(side, assumption);
            if (!objection || !seen.insert(keyOfAssumption(side, assumption)).second) continue;
            const TermId partner = m_matching.partner(side, assumption.operand.term);
            std::array<std::vector<NodeId>, 2> nodes;
            nodes[side] = {assumption.node};
            if (partner != kNone && m_graphs.term(1 - side, partner).node != kNone)
                nodes[1 - side] = {m_graphs.term(1 - side, partner).node};
            Difference difference = report.ofNodes(objection->kind, m_graphs.graphs, nodes);
            difference.reason = objection->reason;
            if (assumption.kind == Assumption::Kind::Quantized)
                difference.items.front().changes = {changeOfRange(side, assumption)};
            if (objection->kind == Difference::Kind::Changed) ++report.findings().operations.changed;
            const auto [entry, isNew] =
                entries.try_emplace(objection->reason, difference, side == kA ? assumption.operand.term : partner);
            if (!isNew) entry->second.first.items.push_back(std::move(difference.items.front()));
        }
        for (auto& [reason, entry] : entries) report.add(std::move(entry.first), entry.second);
    }

private:
    /// Equal for both models where they assume the same of paired terms.
    using AssumptionKey = std::tuple<Assumption::Kind, TermId, std::array<double, 4>>;

    [[nodiscard]] AssumptionKey keyOfAssumption(std::size_t side, const Assumption& assumption) const {
        const terms::Operand& operand = assumption.operand;
        const TermId partner = m_matching.partner(side, operand.term);
        return {assumption.kind, side == kA && partner != kNone ? operand.term : partner,
                std::array{assumption.range.least, assumption.range.most, operand.factor.value, operand.offset.value}};
    }

    /// By term. Both models get the same data, which therefore fits the types of both.
    [[nodiscard]] std::vector<Interval> rangesOfInputs(std::size_t side) const {
        std::vector<Interval> ranges(m_matching.size(side));
        for (const Pair values : m_graphs.inputs) {
            const terms::Operand* operand = m_graphs.operand(side, values[side]);
            for (const std::size_t each : kSides) {
                if (operand == nullptr || operand->isConstant() || values[each] == kNone) continue;
                const Model& model = *m_graphs.models[each];
                const std::shared_ptr<const ValueFacts>& facts = model.values[values[each]].facts;
                if (facts && facts->scaling) continue;
                ranges[operand->term] = ranges[operand->term].within(terms::rangeOf(model.typeOf(values[each]).dtype));
            }
        }
        return ranges;
    }

    [[nodiscard]] Change changeOfRange(std::size_t side, const Assumption& assumption) const {
        Change change{Change::Aspect::Attribute, "quantized range"};
        change.texts[side] = describeInterval(assumption.range);
        change.texts[1 - side] = describeInterval(boundsOf(assumption.operand, m_bounds[side]).range);
        return change;
    }

    /// Whether the term can be expected to give both signs: a normalization, or a layer whose input has both. On an
    /// input of one sign, a layer's results may well have one sign too.
    [[nodiscard]] bool isLayerOnBothSigns(std::size_t side, const Term& term) const {
        if (!term.isLinearOrConvolution()) return term.kind == Term::Kind::Normalization;
        const terms::Operand& input = term.operands[0];
        const Interval limits =
            input.isConstant() ? Interval() : m_graphs.term(side, input.term).limits.value_or(Interval());
        return !hasOneSign(boundsOf(input, m_bounds[side]).range.within(limits), 0);
    }

    [[nodiscard]] std::optional<Objection> objectionTo(std::size_t side, const Assumption& assumption) const {
        if (m_assumed[1 - side].contains(keyOfAssumption(side, assumption))) return std::nullopt;
        const terms::Bounds bounds = boundsOf(assumption.operand, m_bounds[side]);
        if (assumption.kind == Assumption::Kind::Quantized) return objectionToQuantizing(side, assumption, bounds);
        if (assumption.range.holds(bounds.range)) return std::nullopt;
        return Objection{.reason = assumption.kind == Assumption::Kind::Narrowed
                                       ? Text::tr("only data can tell whether the values fit the narrower type")
                                       : Text::tr("a negative index counts from the end in only one of the models")};
    }

    [[nodiscard]] std::optional<Objection> objectionToQuantizing(std::size_t side, const Assumption& assumption,
                                                                 const terms::Bounds& bounds) const {
        const TermId id = assumption.operand.term;
        const TermId partner = m_matching.partner(side, id);
        const Term& term = m_graphs.term(side, id);
        const Interval range = assumption.range;
        // The ranges of two quantized models are compared with each other.
        if (term.limits == range && partner != kNone && m_graphs.term(1 - side, partner).limits) return std::nullopt;

        const double kept = range.within(bounds.range).width();
        if (bounds.narrowest < assumption.step || (kept <= 0 && bounds.range.width() > 0))
            return Objection{Difference::Kind::Changed};
        if (bounds.narrowest < kFewestSteps * assumption.step)
            return Objection{.reason = Text::tr("the steps of the quantization may be too coarse for these values")};
        const double share = term.function == ops::Function::Clamp ? kLeastShareOfClamp : kLeastShareKept;
        const bool keepsLittle =
            bounds.isActivation && std::isfinite(bounds.range.width()) && kept < share * bounds.range.width();
        const bool hasBothSigns =
            (bounds.isActivation || isLayerOnBothSigns(side, term)) && bounds.range.least < 0 && bounds.range.most > 0;
        // A range that starts at zero may stand for a ReLU.
        const bool isClamped =
            m_clamped[side].contains(id) || (partner != kNone && m_clamped[1 - side].contains(partner));
        if (!isClamped && (keepsLittle || (hasBothSigns && hasOneSign(range, assumption.step / 2))))
            return Objection{.reason = Text::tr("the quantized range cuts off values that the other model can give")};
        if (assumption.step > kLargestUsualStep || (range.width() < kNarrowestUsualRange && !range.holds(bounds.range)))
            return Objection{.reason = Text::tr("only data can tell whether so unusual a quantized range fits")};
        return std::nullopt;
    }

    const TermGraphs& m_graphs;
    const Matching& m_matching;
    std::array<std::vector<terms::Bounds>, 2> m_bounds;
    std::array<std::set<AssumptionKey>, 2> m_assumed;
    std::array<std::set<TermId>, 2> m_clamped; ///< the terms that a clamp reads
};

} // namespace

void checkAssumptions(const TermGraphs& graphs, const Matching& matching, TermReport& report) {
    if (graphs.computations[kA].assumptions.empty() && graphs.computations[kB].assumptions.empty()) return;
    const AssumptionChecker checker(graphs, matching);
    for (const std::size_t side : kSides) checker.report(side, report);
}

} // namespace netlens::compare
