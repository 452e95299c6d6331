#pragma once

#include "core/layout/hierarchy/hierarchy.h"

// All geometry is in flow coordinates: y runs with the data and x across it. A left-to-right picture swaps the two
// when it is painted. Whole numbers keep a picture millions of units tall exact.
namespace netlens {

struct Point {
    int x = 0;
    int y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
};

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] Point corner() const { return {x, y}; }
    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    [[nodiscard]] Box operator+(Point offset) const { return {x + offset.x, y + offset.y, width, height}; }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
    bool operator==(const Box&) const = default;
};

/// A net's way through one row and the gutter below it: straight from `from` down to `bend`, then an S-curve to `to`.
/// A curve begins only below the boxes that it passes over, so no line runs through a box.
struct Segment {
    static constexpr int kArrowLength = 6;

    Point from;
    int bend = 0;
    Point to;
    NetId net = kNone;
    ElementId target = kNone; ///< the box that it ends at, with an arrowhead; `kNone` if the line goes on
    bool labelled = false;
    bool labelOnLeft = false;
    bool guessed = false; ///< every use that it leads to is a guess

    /// Where the curve ends and the arrowhead, if there is one, begins.
    [[nodiscard]] int curveEnd() const { return target == kNone ? to.y : to.y - kArrowLength; }
};

/// The inside of an open group, relative to its own corner. It does not change when other groups fold.
struct Frame {
    static constexpr int kHeadingHeight = 24;

    struct Child {
        ElementId element = kNone;
        Box box;
    };
    /// How the heading's texts keep clear of the lines that enter.
    struct Heading {
        int titleInset = 0;   ///< from the left side
        int detailInset = 0;  ///< from the right side
        bool stacked = false; ///< the detail takes two lines
    };
    /// A row reaches down to the next one. Its children and segments run from its first ones up to the next row's.
    struct Row {
        int top = 0;
        std::uint32_t firstChild = 0;
        std::uint32_t firstSegment = 0;
    };

    int width = 0;
    int height = 0;
    Heading heading;
    std::vector<Child> children;             ///< row by row, from left to right
    std::vector<std::uint32_t> placeOfChild; ///< from `Element::childIndex` into `children`
    std::vector<std::uint32_t> tallChildren; ///< into `children`: those that reach below their row
    std::vector<Segment> segments;
    std::vector<Row> rows;     ///< the last is a sentinel
    std::vector<int> inPorts;  ///< the x of each of `Hierarchy::entering`, on the top edge
    std::vector<int> outPorts; ///< the x of each of `Hierarchy::leaving`, on the bottom edge
};

using Frames = std::vector<std::shared_ptr<const Frame>>;

} // namespace netlens
