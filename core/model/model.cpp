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

std::vector<ValueId> valuesOf(const std::vector<Port>& ports) {
    std::vector<ValueId> values;
    values.reserve(ports.size());
    for (const Port& port : ports) values.insert(values.end(), port.values.begin(), port.values.end());
    return values;
}

bool Model::hasOperators() const {
    return std::ranges::any_of(
        nodes, [&](const Node& node) { return node.kind != Node::Kind::Module && !graphs[node.graph].isModuleTree; });
}

Attributes ValueFacts::asProperties() const {
    Attributes all;
    if (literal) all.emplace_back(Label::of("Value"), *literal);
    if (object) all.emplace_back(Label::of("Content"), *object);
    if (scaling) all.emplace_back(Label::of("Scale"), scaling->scale);
    if (scaling) all.emplace_back(Label::of("Zero point"), scaling->zeroPoint);
    if (!originalLayout.empty()) all.emplace_back(Label::of("Original layout"), originalLayout);
    if (!originalShape.empty()) all.emplace_back(Label::of("Original shape"), integerList(originalShape));
    return all;
}

Attributes Value::shownProperties() const {
    Attributes all = facts ? facts->asProperties() : Attributes();
    all.insert(all.end(), properties.begin(), properties.end());
    return all;
}

} // namespace netlens
