#pragma once

#include "core/layout/follow.h"
#include "ui/picture/surface.h"
#include "ui/picture/theme.h"

#include <unordered_map>

namespace netlens::ui {

/// Other colours and short notes for the elements of one hierarchy: a heat map, or a comparison's differences.
struct Overlay {
    std::shared_ptr<const Hierarchy> hierarchy;        ///< on a diagram of any other, the overlay is ignored
    std::vector<QRgb> colours;                         ///< by element; 0 is neutral grey
    std::unordered_map<ElementId, std::string> badges; ///< printable
};

/// The colours and marks with which a diagram is painted.
struct PaintOptions {
    const Theme* theme = &Theme::get(false);
    std::shared_ptr<const Overlay> overlay;
    std::shared_ptr<const Trace> trace; ///< if set, all that is not in it fades
    ElementId selected = kNone;
    ElementId hovered = kNone;
    /// By element, or null: the nodes that the user steps through, and the groups around them.
    std::shared_ptr<const std::vector<bool>> marked;
    std::vector<NetId> highlightedNets; ///< the nets that are drawn in the accent colour, ascending
    ElementId only = Hierarchy::kRoot;  ///< what lies outside it is left out
    /// The bundle under the pointer, whose values are listed in a card near `at`.
    struct {
        NetId net = kNone;
        QPointF at;
    } openBundle;
};

/// The part of a diagram that is in view: in the window, or as an exported picture.
struct Viewport {
    QRectF area;      ///< in the picture's coordinates
    double scale = 1; ///< how many pixels a unit takes

    /// Far out, text gives way to coloured boxes.
    [[nodiscard]] bool showsText() const { return scale >= 0.36; }
};

/// A box in flow coordinates as a rectangle of the picture.
[[nodiscard]] QRectF pictureRect(const Diagram& diagram, const Box& box);
/// The least box in flow coordinates that holds a rectangle of the picture.
[[nodiscard]] Box flowBox(const Diagram& diagram, const QRectF& rect);

/// Where the mark of a change of layout is, on a segment that ends at a box.
[[nodiscard]] QRectF markRect(const Diagram& diagram, const Segment& segment);

/// The strip that holds an open group's heading: the top of its `frame`, less what is out of view at the sides.
[[nodiscard]] QRectF headingRect(const Diagram& diagram, ElementId group, const QRectF& frame,
                                 const Viewport& viewport);

/// The one painting routine, for the screen and every export. It paints what touches `part` of the viewport.
void paintDiagram(Surface& surface, const Diagram& diagram, const PaintOptions& paint, const Viewport& viewport,
                  const QRectF& part);

} // namespace netlens::ui
