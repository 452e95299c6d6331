#include "core/analysis/compare/flow.h"

#include "core/base/hash.h"

#include <algorithm>

namespace netlens::compare {
namespace {

Surroundings surroundingsOf(const Flow& flow, Key Labels::*label) {
    Surroundings known;
    for (const Labels& labels : flow.labels) known.before.push_back(labels.*label);
    known.after = known.before;
    for (int distance = 0; distance < 2; ++distance) {
        Surroundings wider = known;
        for (std::uint32_t vertex = 0; vertex < flow.size(); ++vertex) {
            Key position = 0;
            for (const std::uint32_t source : flow.sources[vertex]) {
                wider.before[vertex] = hashCombine(wider.before[vertex], known.before[source]);
                wider.after[source] += hashCombine(known.after[vertex], position++);
            }
        }
        known = std::move(wider);
    }
    return known;
}

Labels portLabels(const Digest& digest, std::string_view kind, ValueId value) {
    const Key op = hashBytes(kind);
    return {.op = op,
            .exact = hashCombine(op, digest.typeKey(value)),
            .name = hashCombine(op, hashBytes(digest.model().values[value].name))};
}

std::vector<std::uint32_t> sharedScopeDepths(const Model& model, const Graph& graph) {
    std::vector<std::uint32_t> depths(graph.inputs.size());
    std::vector<ScopeId> previous;
    std::vector<ScopeId> path;
    for (const NodeId node : graph.nodes) {
        path.clear();
        for (ScopeId scope = model.nodes[node].scope; scope != kNone; scope = model.scopes[scope].parent)
            path.push_back(scope);
        depths.push_back(std::mismatch(path.rbegin(), path.rend(), previous.rbegin(), previous.rend()).first -
                         path.rbegin());
        std::swap(path, previous);
    }
    depths.resize(depths.size() + graph.outputs.size());
    return depths;
}

/// Which vertex gives each value of one graph, and as which of its results.
class Origins {
public:
    Origins(const Model& model, const Graph& graph) {
        m_origins.reserve(graph.nodes.size());
        std::uint32_t vertex = 0;
        for (const ValueId value : graph.inputs) m_origins[value] = {vertex++, 0};
        for (const NodeId node : graph.nodes) {
            std::uint32_t result = 0;
            for (const ValueId value : valuesOf(model.nodes[node].outputs)) m_origins[value] = {vertex, result++};
            ++vertex;
        }
    }

    /// Adds the edges by which the last of `labels` reads the values.
    void connect(const std::vector<ValueId>& values, std::vector<Labels>& labels, IndexLists::Pairs& edges) const {
        for (const ValueId value : values) {
            const auto origin = m_origins.find(value);
            if (origin == m_origins.end()) continue;
            const auto [vertex, result] = origin->second;
            edges.emplace_back(labels.size() - 1, vertex);
            if (result != 0) labels.back().exact = hashCombine(labels.back().exact, result);
        }
    }

private:
    std::unordered_map<ValueId, std::pair<std::uint32_t, std::uint32_t>> m_origins;
};

} // namespace

Flow::Flow(const Digest& digest, GraphId id) {
    const Model& model = digest.model();
    const Graph& graph = model.graphs[id];
    inputCount = graph.inputs.size();
    outputCount = graph.outputs.size();
    scopeDepths = sharedScopeDepths(model, graph);

    const Origins origins(model, graph);
    IndexLists::Pairs edges;
    for (const ValueId value : graph.inputs) labels.push_back(portLabels(digest, "<input>", value));
    for (const NodeId node : graph.nodes) {
        labels.push_back(digest.labels(node));
        origins.connect(valuesOf(model.nodes[node].inputs), labels, edges);
    }
    for (const ValueId value : graph.outputs) {
        labels.push_back(portLabels(digest, "<output>", value));
        origins.connect({value}, labels, edges);
    }
    sources = IndexLists(size(), edges);
    for (auto& [user, source] : edges) std::swap(user, source);
    users = IndexLists(size(), edges);
    exactly = surroundingsOf(*this, &Labels::exact);
    byOperator = surroundingsOf(*this, &Labels::op);
}

std::vector<std::uint32_t> Flow::orderByEdges() const {
    std::vector<std::uint32_t> order;
    std::vector<bool> seen(size());
    std::vector<std::pair<std::uint32_t, std::size_t>> trail; // a vertex, and how many of its sources are done
    const auto enter = [&](std::uint32_t vertex) {
        if (!seen[vertex]) trail.emplace_back(vertex, 0);
        seen[vertex] = true;
    };
    const auto visit = [&](std::uint32_t from, std::uint32_t to) {
        for (std::uint32_t start = from; start < to; ++start) {
            for (enter(start); !trail.empty();) {
                const auto [vertex, done] = trail.back();
                if (done < sources[vertex].size()) {
                    ++trail.back().second;
                    enter(sources[vertex][done]);
                } else {
                    order.push_back(vertex);
                    trail.pop_back();
                }
            }
        }
    };
    visit(0, inputCount);
    visit(size() - outputCount, size());
    visit(0, size());
    return order;
}

} // namespace netlens::compare
