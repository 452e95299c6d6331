#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens::test {

/// The simple view of a graph, by default the main one.
std::shared_ptr<const Hierarchy> simpleView(const std::shared_ptr<const Model>& model, GraphId graph = kNone);

/// The boxes of nodes in their order, with their badges: "Conv+BatchNorm+ReLU MaxPool".
std::string boxTitles(const Hierarchy& hierarchy);

/// How many units of a simple view are of this kind, such as "attention".
std::size_t countOfKind(const Hierarchy& hierarchy, std::string_view kind);

} // namespace netlens::test
