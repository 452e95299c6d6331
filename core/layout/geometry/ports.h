#pragma once

#include "core/layout/geometry/frame.h"

namespace netlens {

/// Gives the nets at one edge of a box a port each, in the order of their other ends. The one that can run straight
/// does, and the rest stand beside it, `spacing` apart if there is room. `segments` is indexed as `Layers::links` is.
void spreadPorts(const Box& box, std::span<const std::uint32_t> links, bool outgoing, int spacing,
                 std::vector<Segment>& segments);

/// Where a box's only line at one edge meets it: as near to `wanted` as leaves `roomOnRight` for a label.
[[nodiscard]] int singlePortX(const Box& box, int wanted, int roomOnRight);

} // namespace netlens
