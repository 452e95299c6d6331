#pragma once

#include "core/layout/card.h"
#include "core/layout/folds.h"

// How the picture of a module tree differs from that of a graph of operators. For other graphs these do nothing.
namespace netlens {

/// Adds a note to a box if its module's `forward` is unknown. In a tree with no edges from an input, also adds the
/// module's share of the model's bytes.
void completeModuleCard(Card& card, const Hierarchy& hierarchy, ElementId element);
/// The same for an open group.
void completeModuleHeading(Card& card, const Hierarchy& hierarchy, ElementId group);

/// The initial folds of a tree that only lists modules: opens the groups with the most bytes while the column fits a
/// screen.
[[nodiscard]] Folds columnFolds(const Hierarchy& hierarchy);
/// Closes each module that the edges enter and leave as a whole, since they do not connect the modules inside it.
void closeOpaqueModules(const Hierarchy& hierarchy, Folds& folds);

} // namespace netlens
