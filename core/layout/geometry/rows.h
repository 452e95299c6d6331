#pragma once

#include "core/layout/hierarchy/wiring.h"

namespace netlens {

struct RowRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// Which rows the children of an open group take. The first and the last row are left to the group's ports.
struct Rows {
    std::vector<RowRange> ofChild;
    std::uint32_t count = 0;
    std::vector<int> leastDepths; ///< by row: how far down it should begin, beside a tall child
    int height = 0;               ///< an estimate, for all rows together

    /// The rows that a wire passes on its way to its last consumer, or out of the group.
    [[nodiscard]] RowRange passedBy(const Wiring& wiring, std::uint32_t wire) const;
};

/// A tall child takes several rows, so that small ones can follow each other beside it. `wiring` is the group's.
[[nodiscard]] Rows assignRows(const Hierarchy& hierarchy, ElementId group, const Wiring& wiring,
                              const std::vector<int>& heights);

} // namespace netlens
