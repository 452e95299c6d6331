#include "core/model/model.h"

#include <algorithm>

namespace netlens {

const Datum* findAttribute(const Attributes& attributes, std::string_view name) {
    for (const Attribute& attribute : attributes) {
        if (attribute.name == name) return &attribute.value;
    }
    return nullptr;
}

const Type& Model::typeOf(ValueId value) const {
    static const Type unknown;
    const TypeId type = values[value].type;
    return type == kNone ? unknown : types[type];
}

GraphId Model::rootOf(NodeId node) const {
    GraphId graph = nodes[node].graph;
    while (graphs[graph].owner != kNone) graph = nodes[graphs[graph].owner].graph;
    return graph;
}

ValueId Model::resolve(ValueId value) const {
    while (values[value].boundTo != kNone) value = values[value].boundTo;
    return value;
}

bool Model::hasOperators() const {
    return std::ranges::any_of(nodes, [](const Node& node) { return node.kind != Node::Kind::Module; });
}

} // namespace netlens
