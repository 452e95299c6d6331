#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens {

/// Chooses in each group the path that is kept straight: the one through the most weights and nodes. It enters and
/// leaves by the nets that the parent's own path uses, so that a column of groups does not drift sideways.
void markMainPaths(Hierarchy& hierarchy);

} // namespace netlens
