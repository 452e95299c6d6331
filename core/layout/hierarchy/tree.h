#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens {

/// Fills `elements` and `elementOfNode` from the model's scopes and subgraphs.
void buildTree(Hierarchy& hierarchy, Progress& progress);

} // namespace netlens
