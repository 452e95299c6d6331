#pragma once

#include "core/model/model.h"

// Look-ups for tests. Each that gives one thing throws if there is none, which fails the test.
namespace netlens::test {

std::vector<const Node*> nodesWithOp(const Model& model, std::string_view op);
const Node& firstNodeWithOp(const Model& model, std::string_view op);
const Node& nodeNamed(const Model& model, std::string_view name);
ValueId valueNamed(const Model& model, std::string_view name);
const Tensor& tensorNamed(const Model& model, std::string_view name);
std::vector<std::string> valueNames(const Model& model, std::span<const ValueId> values);
/// An attribute as `describeDatum` prints it.
std::string attributeText(const Model& model, const Attributes& attributes, std::string_view name);
/// A property of the model, from whichever section has it.
std::string propertyText(const Model& model, std::string_view name);

} // namespace netlens::test
