#pragma once

#include "core/layout/card.h"
#include "core/layout/folds.h"

// How the picture of a module tree differs from that of a graph of operators. For other graphs these do nothing.
namespace netlens {

/// Says whether the module's forward is unknown and, where there is no flow, its share of the model's bytes.
void completeModuleCard(Card& card, const Hierarchy& hierarchy, ElementId element);
/// The same for an open group.
void completeModuleHeading(Card& card, const Hierarchy& hierarchy, ElementId group);

/// The first folds of a tree with no flow: the groups with the most bytes open while the column fits a screen.
[[nodiscard]] Folds columnFolds(const Hierarchy& hierarchy);
/// Closes each module that a flow passes as a whole, since the modules inside it add nothing to that flow.
void closeOpaqueModules(const Hierarchy& hierarchy, Folds& folds);

} // namespace netlens
