#pragma once

#include "core/layout/geometry/frame.h"

namespace netlens {

/// The stretches of a gutter that curves pass over.
class Sweeps {
public:
    explicit Sweeps(std::span<const Segment> segments);

    [[nodiscard]] bool touch(int left, int right) const;

private:
    std::vector<std::pair<int, int>> m_stretches; ///< each left end, with the farthest right end so far
};

/// The label of a line that leaves a box, and the room on both sides: up to the box's other lines or its neighbours.
struct LabelRoom {
    int reach = 0;
    int left = 0;
    int right = 0;
};

/// Puts a line's label on a side where it fits, and if possible where no curve passes. One that fits on neither side is
/// left out. False if the curves must begin below it.
[[nodiscard]] bool fitLabel(Segment& line, const LabelRoom& room, const Sweeps& sweeps);

} // namespace netlens
