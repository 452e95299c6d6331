#include "core/model/link.h"

#include "core/base/error.h"
#include "core/base/limits.h"

namespace netlens {
namespace {

void linkNode(Model& model, NodeId id) {
    const Node& node = model.nodes[id];
    for (const Port& port : node.inputs) {
        for (const ValueId value : port.values) {
            IdList& consumers = model.values.at(value).consumers;
            if (consumers.empty() || consumers.back() != id) consumers.push_back(id);
        }
    }
    for (const Port& port : node.outputs) {
        for (const ValueId value : port.values) model.values.at(value).producer = id;
    }
    for (const GraphId graph : node.subgraphs) {
        NodeId& owner = model.graphs.at(graph).owner;
        if (owner != kNone) throw Error(Text::tr("The file is damaged: a subgraph belongs to two nodes."));
        owner = id;
    }
}

template <typename Parent>
void checkAncestors(std::size_t count, Parent parentOf) {
    for (std::uint32_t start = 0; start < count; ++start) {
        int depth = 0;
        for (std::uint32_t id = parentOf(start); id != kNone; id = parentOf(id)) limits::checkNesting(++depth);
    }
}

/// Where a chain of `Value::boundTo` is longer than the nesting limit, as in a long row of delegates, points each of
/// its values straight at the chain's end, so that `Model::resolve` stays quick. Throws `Error` on a cycle.
void shortenBindings(std::vector<Value>& values) {
    std::vector<ValueId> trail;
    for (ValueId start = 0; start < values.size(); ++start) {
        ValueId end = start;
        for (trail.clear(); values.at(end).boundTo != kNone; end = values[end].boundTo) {
            trail.push_back(end);
            if (trail.size() > values.size()) throw Error(Text::tr("The file is damaged: a value is its own source."));
        }
        if (trail.size() <= limits::kNesting) continue;
        for (const ValueId each : trail) values[each].boundTo = end;
    }
}

void addDefaultSignature(const Model& model, Graph& graph) {
    Signature& signature = graph.signature;
    if (!signature.inputs.empty() || !signature.outputs.empty()) return;
    for (const ValueId id : graph.inputs) {
        signature.inputs.push_back({.kind = "user_input", .name = model.values.at(id).name, .value = id});
    }
    for (const ValueId id : graph.outputs) {
        signature.outputs.push_back({.kind = "user_output", .name = model.values.at(id).name, .value = id});
    }
}

} // namespace

void linkModel(Model& model) {
    for (NodeId id = 0; id < model.nodes.size(); ++id) linkNode(model, id);
    checkAncestors(model.graphs.size(), [&](GraphId id) {
        const NodeId owner = model.graphs[id].owner;
        return owner == kNone ? kNone : model.nodes[owner].graph;
    });
    checkAncestors(model.scopes.size(), [&](ScopeId id) { return model.scopes.at(id).parent; });
    shortenBindings(model.values);
    for (GraphId id = 0; id < model.graphs.size(); ++id) {
        if (model.graphs[id].owner != kNone) continue;
        model.roots.push_back(id);
        addDefaultSignature(model, model.graphs[id]);
    }
}

} // namespace netlens
