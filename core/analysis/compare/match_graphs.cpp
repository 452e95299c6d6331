#include "core/analysis/compare/dotted_names.h"
#include "core/analysis/compare/flow.h"
#include "core/analysis/compare/stages.h"
#include "core/base/hash.h"

namespace netlens::compare {
namespace {

class GraphMatcher {
public:
    GraphMatcher(Comparison& comparison, const Digests& digests, const Progress& progress)
        : m_comparison(comparison), m_digests(digests), m_progress(progress), m_a(digests[kA].model()),
          m_b(digests[kB].model()) {}

    void match(Pair graphs) {
        const Graph& a = m_a.graphs[graphs[kA]];
        const Graph& b = m_b.graphs[graphs[kB]];
        const Matching vertices =
            matchFlows({Flow(m_digests[kA], graphs[kA]), Flow(m_digests[kB], graphs[kB])}, m_progress);
        for (const auto [inA, inB] : vertices.pairs()) {
            // For an input these unsigned differences wrap around, so that they are no indices of nodes.
            const std::size_t nodeA = inA - a.inputs.size();
            const std::size_t nodeB = inB - b.inputs.size();
            if (inA < a.inputs.size() && inB < b.inputs.size())
                m_comparison.values.join({a.inputs[inA], b.inputs[inB]});
            if (nodeA < a.nodes.size() && nodeB < b.nodes.size()) joinNodes({a.nodes[nodeA], b.nodes[nodeB]});
        }
    }

private:
    void joinNodes(Pair nodes) {
        m_comparison.nodes.join(nodes);
        const Node& a = m_a.nodes[nodes[kA]];
        const Node& b = m_b.nodes[nodes[kB]];
        const std::vector<ValueId> resultsA = valuesOf(a.outputs);
        const std::vector<ValueId> resultsB = valuesOf(b.outputs);
        for (std::size_t i = 0; i < std::min(resultsA.size(), resultsB.size()); ++i)
            m_comparison.values.join({resultsA[i], resultsB[i]});
        for (std::size_t i = 0; i < std::min(a.subgraphs.size(), b.subgraphs.size()); ++i) {
            m_comparison.graphs.join({a.subgraphs[i], b.subgraphs[i]});
            match({a.subgraphs[i], b.subgraphs[i]});
        }
    }

    Comparison& m_comparison;
    const Digests& m_digests;
    const Progress& m_progress;
    const Model& m_a;
    const Model& m_b;
};

} // namespace

void matchRoots(Comparison& comparison) {
    const auto& [a, b] = comparison.models;
    joinByKey(comparison.graphs, keysOf(comparison.graphs, [&](std::size_t side, GraphId id) {
                  const Graph& graph = comparison.models[side]->graphs[id];
                  return graph.owner == kNone ? hashBytes(graph.name) : 0;
              }));
    // Formats and their versions name the main graph differently.
    if (!a->roots.empty() && !b->roots.empty()) comparison.graphs.join({a->roots.front(), b->roots.front()});
}

void matchGraphs(Comparison& comparison, const Digests& digests, const Progress& progress) {
    if (!comparison.models[kA]->hasOperators() || !comparison.models[kB]->hasOperators()) return;
    for (const Pair roots : comparison.graphs.pairs()) GraphMatcher(comparison, digests, progress).match(roots);
}

void matchModules(Comparison& comparison) {
    const auto byWeight = [&](std::size_t side, NodeId id) -> Key {
        const Model& model = *comparison.models[side];
        if (model.nodes[id].kind != Node::Kind::Module && model.graphs[model.nodes[id].graph].isModuleTree) return 0;
        for (const TensorId tensor : weightsOf(model, model.nodes[id])) {
            if (const Key key = keyOfPair(comparison.tensors, side, tensor); key != 0) return key;
        }
        return 0;
    };
    const auto byName = [&](std::size_t side, NodeId id) {
        const Node& node = comparison.models[side]->nodes[id];
        return node.kind == Node::Kind::Module ? hashBytes(modulePathAfter(comparison.prefixes[side], node.name)) : 0;
    };
    joinByKey(comparison.nodes, keysOf(comparison.nodes, byWeight));
    joinByKey(comparison.nodes, keysOf(comparison.nodes, byName));
}

} // namespace netlens::compare
