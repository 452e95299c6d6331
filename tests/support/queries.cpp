#include "tests/support/queries.h"

#include "core/model/describe.h"

#include <stdexcept>

namespace netlens::test {
namespace {

template <typename Items>
std::uint32_t indexNamed(const Items& items, std::string_view name) {
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        if (items[index].name == name) return index;
    }
    throw std::out_of_range("nothing is named " + std::string(name));
}

} // namespace

std::vector<const Node*> nodesWithOp(const Model& model, std::string_view op) {
    std::vector<const Node*> found;
    for (const Node& node : model.nodes) {
        if (model.operatorOf(node).name == op) found.push_back(&node);
    }
    return found;
}

const Node& firstNodeWithOp(const Model& model, std::string_view op) {
    const std::vector<const Node*> found = nodesWithOp(model, op);
    if (found.empty()) throw std::out_of_range("no node is a " + std::string(op));
    return *found.front();
}

const Node& nodeNamed(const Model& model, std::string_view name) {
    return model.nodes[indexNamed(model.nodes, name)];
}

ValueId valueNamed(const Model& model, std::string_view name) {
    return indexNamed(model.values, name);
}

const Tensor& tensorNamed(const Model& model, std::string_view name) {
    return model.tensors[indexNamed(model.tensors, name)];
}

std::vector<std::string> valueNames(const Model& model, std::span<const ValueId> values) {
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const ValueId value : values) names.emplace_back(model.values[value].name);
    return names;
}

std::string attributeText(const Model& model, const Attributes& attributes, std::string_view name) {
    return describeDatum(model, attributes[indexNamed(attributes, name)].value, SIZE_MAX);
}

std::string propertyText(const Model& model, std::string_view name) {
    for (const Section& section : model.sections) {
        if (findAttribute(section.properties, name) != nullptr) return attributeText(model, section.properties, name);
    }
    throw std::out_of_range("no property is named " + std::string(name));
}

} // namespace netlens::test
