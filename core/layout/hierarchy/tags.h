#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens {

/// Sets each element's rank, and makes tags of the uses that would only be clutter as lines: those of a value used all
/// over the model, and the longest of more lines than the eye can follow side by side.
void rankAndTag(Hierarchy& hierarchy, Progress& progress);

} // namespace netlens
