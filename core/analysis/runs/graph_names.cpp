#include "core/analysis/runs/graph_names.h"

#include "core/layout/hierarchy/order.h"
#include "core/model/describe.h"

namespace netlens {
namespace {

/// Trying a graph takes time in proportion to the whole model, so only so many are tried.
constexpr std::size_t kMostRunnableGraphs = 16;

void appendInOrder(const Model& model, GraphId graph, NodeOrder& order, std::vector<NodeId>& nodes) {
    for (const OrderedNode& each : order.of(graph)) {
        for (const GraphId inner : model.nodes[each.node].subgraphs) appendInOrder(model, inner, order, nodes);
        nodes.push_back(each.node);
    }
}

} // namespace

std::vector<NodeId> executionOrder(const Model& model, GraphId graph) {
    std::vector<NodeId> nodes;
    NodeOrder order(model, nullptr);
    if (graph != kNone) appendInOrder(model, graph, order, nodes);
    return nodes;
}

std::vector<GraphId> runnableGraphs(const Model& model) {
    std::vector<GraphId> graphs;
    for (const GraphId root : model.roots) {
        if (!model.graphs[root].nodes.empty() && graphs.size() < kMostRunnableGraphs) graphs.push_back(root);
    }
    return graphs;
}

GraphNames::GraphNames(const Model& model, GraphId graph) : m_order(executionOrder(model, graph)) {
    if (graph == kNone) return;
    std::vector<bool> listedValues(model.values.size());
    const auto addValues = [&](const std::vector<ValueId>& values) {
        for (const ValueId value : values) {
            // A subgraph's input is left out: in a loop it equals the value that it is bound to only in the first
            // round.
            const bool isCarried = model.values[value].boundTo != kNone && model.values[value].producer == kNone;
            if (!listedValues[value] && !isCarried) add(Kind::Value, model.values[value].name, value);
            listedValues[value] = true;
        }
    };
    addValues(model.graphs[graph].inputs);
    std::vector<bool> listedScopes(model.scopes.size());
    for (const NodeId id : m_order) {
        const Node& node = model.nodes[id];
        add(Kind::Node, node.name, id);
        addValues(valuesOf(node.inputs));
        addValues(valuesOf(node.outputs));
        for (ScopeId scope = node.scope; scope != kNone && !listedScopes[scope]; scope = model.scopes[scope].parent) {
            listedScopes[scope] = true;
            const Str path = model.scopes[scope].path;
            add(Kind::Module, path, scope);
            if (const std::string dotted = dottedPath(path); dotted != path) add(Kind::Module, dotted, scope);
        }
    }
    addValues(model.graphs[graph].outputs);
}

void GraphNames::add(Kind kind, std::string_view name, std::uint32_t id) {
    if (!name.empty()) m_indices[static_cast<std::size_t>(kind)][std::string(name)].push_back(id);
}

std::span<const std::uint32_t> GraphNames::find(Kind kind, const std::string& name) const {
    const auto found = index(kind).find(name);
    return found != index(kind).end() ? found->second : std::span<const std::uint32_t>();
}

} // namespace netlens
