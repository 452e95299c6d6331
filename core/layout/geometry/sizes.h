#pragma once

#include "core/layout/card.h"
#include "core/layout/geometry/frame.h"

namespace netlens {

/// The room that a child needs in its parent.
struct ChildSize {
    int width = 0;
    int height = 0;
    int labelReach = 0;  ///< how far the label of its line reaches across the flow, from the line
    int labelLength = 0; ///< and along it
};

/// The room that a frame keeps free around its content.
struct FrameMargins {
    int top = 0;
    int left = 0;
    int other = 0;
    int beforePorts = 0; ///< for the heading's title, which lines that enter must not cross
    int afterPorts = 0;  ///< for its detail
    int leastWidth = 0;
    int leastHeight = 0;
};

/// Turns text and the direction of the picture into sizes in flow coordinates.
class Sizes {
public:
    Sizes(const Hierarchy& hierarchy, const DiagramStyle& style, const TextMeasure& measure, const Frames& frames);

    /// An open child's frame must be there already.
    [[nodiscard]] ChildSize ofChild(ElementId element);
    [[nodiscard]] FrameMargins marginsOf(ElementId group) const;
    /// Null for a box.
    [[nodiscard]] const Frame* frameOf(ElementId element) const { return m_frames[element].get(); }
    [[nodiscard]] bool sideways() const { return m_style.direction == Direction::LeftToRight; }

private:
    [[nodiscard]] int labelWidth(NetId net);

    const Hierarchy& m_hierarchy;
    const DiagramStyle& m_style;
    const TextMeasure& m_measure;
    const Frames& m_frames;
    std::vector<int> m_labelWidthOfType;
};

} // namespace netlens
