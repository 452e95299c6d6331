#pragma once

#include "core/layout/geometry/layers.h"

namespace netlens {

/// Gives the nets at one edge of a box a port each, in the order of their other ends. The one that can run straight
/// does, and the rest stand beside it. `segments` is indexed as `Layers::links` is. Returns the rightmost net.
NetId spreadPorts(const Box& box, std::span<const std::uint32_t> links, bool outgoing, std::vector<Segment>& segments);

} // namespace netlens
