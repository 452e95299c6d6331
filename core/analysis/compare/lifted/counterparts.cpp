#include "core/analysis/compare/lifted/counterparts.h"

#include "core/operations/rules.h"

#include <algorithm>

namespace netlens::compare {
namespace {

using terms::Operand;
using terms::Term;
using terms::TermId;

/// A term with more values than this has long chains of them, whose first few are enough.
constexpr std::size_t kMostValuesOfTerm = 64;

class StoredPairing {
public:
    StoredPairing(const TermGraphs& graphs, Comparison& comparison) : m_graphs(graphs), m_comparison(comparison) {
        for (const std::size_t side : kSides) {
            const terms::Computation& computation = graphs.computations[side];
            m_valuesOfTerm[side].resize(computation.terms.size());
            for (ValueId id = 0; id < computation.values.size(); ++id) {
                const Operand* operand = graphs.operand(side, id);
                const std::shared_ptr<const ValueFacts>& facts = graphs.models[side]->values[id].facts;
                if (operand == nullptr || operand->isConstant() || (facts && !facts->originalShape.empty())) continue;
                // A value that was later written in place no longer holds what its node made, which is what a run
                // records.
                const Term& term = computation.terms[operand->term];
                if (term.doubt.cause == terms::Doubt::Cause::Effect && term.arguments.empty()) continue;
                std::vector<ValueId>& values = m_valuesOfTerm[side][operand->term];
                if (values.size() < kMostValuesOfTerm) values.push_back(id);
            }
        }
    }

    void pairNodes(Pair nodes) {
        if (nodes[kA] != kNone && nodes[kB] != kNone) m_comparison.nodes.join(nodes);
    }

    /// Pairs the values of two paired terms that have the same layout and scaling. With `isChanged`, it also pairs
    /// values that are scaled differently, if nodes with the same function made them.
    void pairValues(Pair terms, bool isChanged) {
        const auto pairIf = [&](auto fits) {
            for (const ValueId a : m_valuesOfTerm[kA][terms[kA]]) {
                for (const ValueId b : m_valuesOfTerm[kB][terms[kB]]) {
                    const Operand& x = *m_graphs.operand(kA, a);
                    const Operand& y = *m_graphs.operand(kB, b);
                    if (m_comparison.values.isFree({a, b}) && x.view.sameOrder(y.view) && fits(Pair{a, b}, x, y))
                        m_comparison.values.join({a, b});
                }
            }
        };
        pairIf([](Pair, const Operand& x, const Operand& y) { return areScaledAlike(x, y) && x.shape() == y.shape(); });
        pairIf([](Pair, const Operand& x, const Operand& y) { return areScaledAlike(x, y); });
        if (!isChanged) return;
        pairIf([&](Pair values, const Operand&, const Operand&) {
            return functionOf(kA, values[kA]) == functionOf(kB, values[kB]) &&
                   functionOf(kA, values[kA]) != ops::Function::Other;
        });
    }

    [[nodiscard]] NodeId producerOf(std::size_t side, ValueId value) const {
        return m_graphs.models[side]->values[value].producer;
    }
    [[nodiscard]] const std::vector<ValueId>& valuesOf(std::size_t side, TermId term) const {
        return m_valuesOfTerm[side][term];
    }

private:
    [[nodiscard]] ops::Function functionOf(std::size_t side, ValueId value) const {
        const Model& model = *m_graphs.models[side];
        const NodeId node = producerOf(side, value);
        const OperatorRules* rules = node == kNone ? nullptr : model.operatorOf(model.nodes[node]).info.rules;
        return rules != nullptr ? rules->function : ops::Function::Other;
    }

    const TermGraphs& m_graphs;
    Comparison& m_comparison;
    std::array<std::vector<std::vector<ValueId>>, 2> m_valuesOfTerm;
};

/// By term of the first graph: whether it changed, is read by a term that changed, or lies inside one.
std::vector<bool> termsAtChanges(const TermGraphs& graphs, const std::vector<bool>& changed) {
    const terms::Computation& computation = graphs.computations[kA];
    std::vector<bool> found = changed;
    for (TermId id = 0; id < computation.terms.size(); ++id) {
        const Term& term = computation.terms[id];
        const TermId around = term.node == kNone ? kNone : computation.termOfNode[term.node];
        if (!term.needed && around != kNone && changed[around]) found[id] = true;
        for (const Operand& operand : term.operands) {
            if (changed[id] && !operand.isConstant()) found[operand.term] = true;
        }
    }
    return found;
}

bool isDelegated(const Model& model, NodeId node) {
    for (; node != kNone; node = model.graphs[model.nodes[node].graph].owner) {
        if (model.operatorOf(model.nodes[node]).info.category == Category::Delegate) return true;
    }
    return false;
}

/// How many nodes of `side` correspond to several nodes of the other side.
std::size_t countDecomposed(const TermGraphs& graphs, const Matching& matching, std::size_t side) {
    std::array<std::vector<std::vector<NodeId>>, 2> nodesOfTerm;
    for (const std::size_t each : kSides) {
        const terms::Computation& computation = graphs.computations[each];
        for (const Term& term : computation.terms) nodesOfTerm[each].push_back({term.node});
        for (NodeId node = 0; node < computation.termOfNode.size(); ++node) {
            const TermId term = computation.termOfNode[node];
            if (term != kNone && node != computation.terms[term].node && node != computation.terms[term].batchNorm)
                nodesOfTerm[each][term].push_back(node);
        }
    }
    std::map<NodeId, std::set<NodeId>> parts;
    for (const Pair terms : matching.pairs()) {
        const std::vector<NodeId>& own = nodesOfTerm[side][terms[side]];
        const std::vector<NodeId>& other = nodesOfTerm[1 - side][terms[1 - side]];
        if (graphs.term(side, terms[side]).needed && own.size() == 1 && own[0] != kNone)
            parts[own[0]].insert(other.begin(), other.end());
    }
    return std::ranges::count_if(parts, [](const auto& entry) { return entry.second.size() > 1; });
}

} // namespace

void pairStored(const TermGraphs& graphs, const Matching& matching, const TermDifferences& differences,
                TermReport& report, SourceNodes& sources) {
    Comparison& comparison = report.comparison();
    StoredPairing pairing(graphs, comparison);
    const std::size_t source = report.findings().source;
    const std::size_t target = 1 - source;
    const std::vector<bool> atChanges = termsAtChanges(graphs, differences.changed);
    std::vector<Pair> pairs = matching.pairs();
    pairs.insert(pairs.end(), differences.replaced.begin(), differences.replaced.end());
    const auto note = [&](Pair nodes) {
        pairing.pairNodes(nodes);
        if (nodes[target] != kNone && sources[nodes[target]] == kNone) sources[nodes[target]] = nodes[source];
    };
    std::vector<TermId> sourceTerms(matching.size(target), kNone);
    for (const Pair terms : pairs) {
        const Term& a = graphs.term(kA, terms[kA]);
        const Term& b = graphs.term(kB, terms[kB]);
        if (a.needed) {
            note({a.node, b.node});
            note({a.batchNorm, b.batchNorm});
        }
        sourceTerms[terms[target]] = terms[source];
        pairing.pairValues(terms, atChanges[terms[kA]]);
    }
    for (const Pair values : graphs.outputs) {
        if (values[kA] != kNone && values[kB] != kNone) comparison.values.join(values);
    }
    const terms::Computation& computation = graphs.computations[target];
    for (NodeId node = 0; node < computation.termOfNode.size(); ++node) {
        const TermId term = computation.termOfNode[node];
        if (term != kNone && sourceTerms[term] != kNone && sources[node] == kNone)
            sources[node] = graphs.term(source, sourceTerms[term]).node;
    }
    for (const Pair terms : pairs) {
        for (const ValueId value : pairing.valuesOf(kA, terms[kA])) {
            if (comparison.values.has(kA, value))
                note({pairing.producerOf(kA, value), pairing.producerOf(kB, comparison.values.partner(kA, value))});
        }
    }
}

void noteRewrites(const TermGraphs& graphs, const Matching& matching, TermReport& report) {
    using enum Rewrite::Kind;
    const std::size_t source = report.findings().source;
    report.noteRewrite(Decomposed, countDecomposed(graphs, matching, source));
    report.noteRewrite(Fused, countDecomposed(graphs, matching, 1 - source));
    for (const Pair terms : matching.pairs()) {
        const Term& a = graphs.term(kA, terms[kA]);
        const Term& b = graphs.term(kB, terms[kB]);
        if (!a.needed) continue;
        if ((a.batchNorm == kNone) != (b.batchNorm == kNone)) report.noteRewrite(BatchNormFolded);
        if (isDelegated(*graphs.models[kA], a.node) != isDelegated(*graphs.models[kB], b.node))
            report.noteRewrite(Delegated);
    }
    const auto [fewer, more] =
        std::minmax({graphs.computations[kA].quantizedValues, graphs.computations[kB].quantizedValues});
    report.noteRewrite(QuantizedActivations, more - fewer);
}

} // namespace netlens::compare
