#pragma once

#include "core/layout/geometry/sizes.h"

namespace netlens {

/// One open group as rows of slots, with links only from one row to the next. A slot is a child, or a net on its way
/// through a row: one slot for each net, however many consumers branch off it. The first and the last row hold only
/// the group's ports.
struct Layers {
    struct Slot {
        std::uint32_t row = 0;
        ElementId element = kNone; ///< `kNone` for a passing net
        ChildSize size;
        int room = 0;          ///< the width that it claims, even
        bool sideLane = false; ///< runs beside the content, and never goes to Graphviz
        bool onMainPath = false;
        int x = 0; ///< its middle
    };
    struct Link {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        NetId net = kNone;
        int fromOffset = 0; ///< of an open child's port from its middle
        int toOffset = 0;
        int weight = 1;
    };
    /// Slots of one net in consecutive rows: all in a side lane, or none.
    using Lane = std::vector<std::uint32_t>;

    Layers(const Hierarchy& hierarchy, ElementId group, Sizes& sizes);

    [[nodiscard]] std::uint32_t rowCount() const { return rowStarts.size() - 1; }

    /// The links from `row` to the next.
    [[nodiscard]] std::span<const Link> linksBelow(std::uint32_t row) const {
        return {links.data() + linkStarts[row], links.data() + linkStarts[row + 1]};
    }
    [[nodiscard]] bool inSideLane(const Link& link) const {
        return slots[link.from].sideLane || slots[link.to].sideLane;
    }

    ElementId group;
    std::vector<Slot> slots; ///< by row
    std::vector<std::uint32_t> rowStarts;
    std::vector<Link> links; ///< by `from`
    std::vector<std::uint32_t> linkStarts;
    std::vector<Lane> lanes;
    std::vector<std::uint32_t> inPorts; ///< slots, in the order of `Hierarchy::entering`
    std::vector<std::uint32_t> outPorts;
};

} // namespace netlens
