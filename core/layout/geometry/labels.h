#pragma once

#include "core/layout/geometry/frame.h"

namespace netlens {

/// The stretches of a gutter that curves pass over.
class CurveSpans {
public:
    explicit CurveSpans(std::span<const Segment> segments);

    /// Whether some curve passes over a part of the range from `left` to `right`.
    [[nodiscard]] bool touch(int left, int right) const;

private:
    std::vector<std::pair<int, int>> m_stretches; ///< each left end, with the farthest right end so far
};

/// The room for the label of a line that leaves a box.
struct LabelRoom {
    int reach = 0; ///< how far the label extends from its line
    // The x up to which it may extend on each side: that of the box's next line, or of a neighbour.
    int left = 0;
    int right = 0;
};

/// Puts a line's label on a side where it fits, and if possible where no curve passes. One that fits on neither side is
/// left out. False if the curves must begin below it.
[[nodiscard]] bool fitLabel(Segment& line, const LabelRoom& room, const CurveSpans& curves);

} // namespace netlens
