#pragma once

#include "core/layout/geometry/layers.h"

namespace netlens {

/// Only the frame's width and ports, and an estimate of its height: enough for its parent to be ordered.
[[nodiscard]] Frame draftFrame(const Layers& layers);

/// Turns placed strands into a frame: gives rows their heights, boxes their ports, and links their curves.
[[nodiscard]] Frame routeFrame(const Hierarchy& hierarchy, LayoutMetrics& metrics, const Layers& layers);

} // namespace netlens
