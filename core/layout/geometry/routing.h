#pragma once

#include "core/layout/geometry/layers.h"

namespace netlens {

/// Turns placed slots into a frame: gives rows their heights, boxes their ports, and links their curves. `order` is
/// what `settleLanes` returned.
[[nodiscard]] Frame routeFrame(const Hierarchy& hierarchy, const Sizes& sizes, const Layers& layers,
                               const std::vector<std::uint32_t>& order);

} // namespace netlens
