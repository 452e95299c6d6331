#pragma once

#include "core/layout/bundles.h"
#include "core/layout/card.h"
#include "core/layout/geometry/frame.h"

#include <array>

namespace netlens {

/// The room that a child needs in its parent.
struct ChildSize {
    static constexpr int kLabelHeight = 15;

    int width = 0;
    int height = 0;
    int labelReach = 0;          ///< how far the label of its line reaches across the flow, from the line
    int labelLength = 0;         ///< and along it
    bool labelsEachLine = false; ///< its lines differ, so that one label cannot stand for all
    bool isFrame = false;
};

/// The room that a frame keeps free around its content.
struct FrameMargins {
    int top = 0;
    int left = 0;
    int other = 0;
    // The widths that the heading's texts need between the lines that enter.
    int forTitle = 0;
    int forDetail = 0;
    int forStackedDetail = 0;
    int leastWidth = 0;
    int leastHeight = 0;
};

/// Turns text and the direction of the picture into sizes in flow coordinates.
class LayoutMetrics {
public:
    LayoutMetrics(const Hierarchy& hierarchy, const DiagramStyle& style, const TextMeasure& measure,
                  const Frames& frames, const Bundles& bundles);

    /// An open child's frame must be there already.
    [[nodiscard]] ChildSize ofChild(ElementId element);
    [[nodiscard]] FrameMargins marginsOf(ElementId group) const;
    /// Null for a box.
    [[nodiscard]] const Frame* frameOf(ElementId element) const { return m_frames[element].get(); }
    /// Which of an open group's ports a net uses, and where that is from the group's middle.
    [[nodiscard]] std::size_t portIndex(ElementId group, NetId net, bool entering) const;
    [[nodiscard]] int portOffset(ElementId group, NetId net, bool entering) const;
    /// How far the label of a net's line reaches from it; 0 if it has none.
    [[nodiscard]] int labelReach(NetId net);
    [[nodiscard]] const Bundles& bundles() const { return m_bundles; }
    [[nodiscard]] bool sideways() const { return m_style.direction == Direction::LeftToRight; }

private:
    [[nodiscard]] int measureLabel(NetId net);

    const Hierarchy& m_hierarchy;
    const DiagramStyle& m_style;
    const TextMeasure& m_measure;
    const Frames& m_frames;
    const Bundles& m_bundles;
    /// By type: the reach of a label without and with the element type, or -1 until it is measured.
    std::vector<std::array<int, 2>> m_labelReachOfType;
    std::vector<int> m_labelReachOfNet; ///< likewise
};

} // namespace netlens
