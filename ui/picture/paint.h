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

/// How a diagram is to look, beyond its geometry.
struct Look {
    const Theme* theme = &Theme::get(false);
    std::shared_ptr<const Overlay> overlay;
    std::shared_ptr<const Trace> trace; ///< if set, all that is not in it fades
    ElementId selected = kNone;
    ElementId hovered = kNone;
    std::vector<NetId> litNets;        ///< ascending
    ElementId only = Hierarchy::kRoot; ///< what lies outside it is left out
};

[[nodiscard]] QRectF pictureRect(const Diagram& diagram, const Box& box);
/// The least box in flow coordinates that holds a rectangle of the picture.
[[nodiscard]] Box flowBox(const Diagram& diagram, const QRectF& rect);

/// The one painting routine, for the screen and every export. `area` is in the picture's coordinates, and `scale` is
/// how many pixels a unit takes: far out, text gives way to coloured boxes.
void paintDiagram(Surface& surface, const Diagram& diagram, const Look& look, const QRectF& area, double scale);

} // namespace netlens::ui
