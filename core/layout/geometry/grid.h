#pragma once

#include "core/layout/geometry/metrics.h"

namespace netlens {

/// Whether no line enters, leaves or runs within the group, as in every group of a checkpoint.
[[nodiscard]] bool hasNoLines(const Hierarchy& hierarchy, ElementId group);

/// The children in reading order: those of a module tree in one column, others wrapped into a block about the shape
/// of a window.
[[nodiscard]] Frame gridFrame(const Hierarchy& hierarchy, ElementId group, LayoutMetrics& metrics);

} // namespace netlens
