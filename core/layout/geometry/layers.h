#pragma once

#include "core/layout/geometry/metrics.h"

namespace netlens {

/// One open group as rows of slots, with links only from one row to the next. A slot is a child, or a net on its way
/// through a row: one slot for each net, however many consumers branch off it. The first and the last row hold only
/// the group's ports.
///
/// Slots that must lie on one vertical line form a strand: the main path, a chain of boxes, a lane. The strands are in
/// one order from left to right, which holds in every row.
struct Layers {
    static constexpr int kBoxMargin = 7; ///< on each side

    struct Child {
        ElementId element = kNone;
        ChildSize size;
        std::uint32_t firstSlot = 0; ///< a tall child has a slot in each of several rows
        std::uint32_t lastSlot = 0;
        std::uint32_t axisLink = kNone; ///< the link by which its strand enters it, or else leaves it
        int axis = 0;                   ///< where its strand runs, from its middle
        bool mayMirror = false;         ///< an open group whose own layout is not yet settled
        bool mirrored = false;
    };
    struct Slot {
        std::uint32_t row = 0;
        std::uint32_t child = kNone; ///< `kNone` for a passing net
        int left = 0;                ///< the room that it claims on each side of its strand
        int right = 0;
        std::uint32_t strand = kNone;
        bool labelled = false; ///< the passing net has its label here, clear of its source's other lines
    };
    struct Link {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        NetId net = kNone; ///< `kNone` between two slots of a tall child
        int weight = 1;    ///< how much it matters that it is straight
        bool onMainPath = false;
        int fromOffset = 0; ///< of an open child's port from its strand
        int toOffset = 0;

        bool operator==(const Link&) const = default;
    };

    /// The frames of the group's open children must be in `metrics`, at least as drafts.
    Layers(const Hierarchy& hierarchy, ElementId group, LayoutMetrics& metrics);

    [[nodiscard]] std::uint32_t rowCount() const { return rowStarts.size() - 1; }
    [[nodiscard]] std::uint32_t strandCount() const { return places.size(); }
    /// The links from `row` to the next.
    [[nodiscard]] std::span<const Link> linksBelow(std::uint32_t row) const {
        return {links.data() + linkStarts[row], links.data() + linkStarts[row + 1]};
    }
    [[nodiscard]] int xOf(std::uint32_t slot) const { return xs[slots[slot].strand]; }
    [[nodiscard]] int fromX(const Link& link) const { return xOf(link.from) + link.fromOffset; }
    [[nodiscard]] int toX(const Link& link) const { return xOf(link.to) + link.toOffset; }
    /// The slots of a row, from left to right.
    [[nodiscard]] std::vector<std::uint32_t> orderedRow(std::uint32_t row) const;

    /// Takes an open child's size and ports from its frame, which has been laid out again.
    void adoptFrame(std::uint32_t child, const LayoutMetrics& metrics);
    /// Swaps the child's left and right, as far as this group sees them.
    void mirrorChild(std::uint32_t child);
    /// Swaps left and right in the whole group.
    void mirror();

    ElementId group;
    FrameMargins margins;
    int estimatedHeight = 0;
    std::vector<int> leastDepths; ///< as in `Rows`
    std::vector<Child> children;  ///< by `Element::childIndex`
    std::vector<Slot> slots;      ///< by row
    std::vector<std::uint32_t> rowStarts;
    std::vector<Link> links; ///< by `from`
    std::vector<std::uint32_t> linkStarts;
    IndexLists linksInto;  ///< by slot
    IndexLists linksOutOf; ///< by slot
    /// Slots, in the order of `Hierarchy::entering`; `kNone` for a bundled net that has no line of its own.
    std::vector<std::uint32_t> inPorts;
    std::vector<std::uint32_t> outPorts;

    /// The lines of the parent that reach the ports. The slot at their outer end is `kNone`, and the offset at
    /// that end gives their order from left to right.
    std::vector<Link> fromOutside;
    std::vector<Link> toOutside;

    IndexLists slotsOfStrand;          ///< each from top to bottom
    std::uint32_t spine = 0;           ///< the strand of the main path
    std::vector<std::uint32_t> places; ///< by strand: its position from left to right
    std::vector<int> xs;               ///< by strand
};

} // namespace netlens
