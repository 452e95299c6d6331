#pragma once

#include "core/layout/geometry/layers.h"

namespace netlens {

/// Where the sides of a frame are, in the coordinates of its strands.
struct FrameSides {
    int left = 0;
    int right = 0;
    Frame::Heading heading;
};

/// Around all slots, and wide enough for the heading's texts to stand between the lines that enter.
[[nodiscard]] FrameSides sidesOf(const Layers& layers);

} // namespace netlens
