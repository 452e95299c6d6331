#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens {

/// Fills `nets` and `netOfValue`. A use that comes before its source, in a cycle, is a tag from the start.
void buildNets(Hierarchy& hierarchy);

/// Fills `entering`, `leaving`, `tagsIn` and `tagsOut` from the nets as they are tagged now.
void indexCrossings(Hierarchy& hierarchy);

} // namespace netlens
