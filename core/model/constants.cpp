#include "core/model/constants.h"

#include <algorithm>

namespace netlens {
namespace {

/// Whether the value is an input of a subgraph whose owner may feed it something other than its own operand, as a loop
/// does after the first iteration.
bool isLoopCarried(const Model& model, ValueId value) {
    const IdList& consumers = model.values[value].consumers;
    if (consumers.empty()) return false;
    for (const Graph* graph = &model.graphs[model.nodes[consumers.front()].graph]; graph->owner != kNone;) {
        const Node& owner = model.nodes[graph->owner];
        if (owner.kind != Node::Kind::Wrapper && std::ranges::find(graph->inputs, value) != graph->inputs.end())
            return true;
        graph = &model.graphs[owner.graph];
    }
    return false;
}

} // namespace

TensorId constantOf(const Model& model, ValueId value) {
    const TensorId tensor = model.values[model.resolve(value)].tensor;
    for (; tensor != kNone && model.values[value].boundTo != kNone; value = model.values[value].boundTo) {
        if (isLoopCarried(model, value)) return kNone;
    }
    return tensor;
}

} // namespace netlens
