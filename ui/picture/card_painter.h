#pragma once

#include "ui/picture/paint.h"

namespace netlens::ui {

/// Paints boxes and frames.
class CardPainter {
public:
    CardPainter(Surface& surface, const Diagram& diagram, const PaintOptions& paint, const Viewport& viewport);

    void paintBox(ElementId element, const QRectF& rect);
    void paintFrame(ElementId group, const QRectF& rect);
    /// Call it after the lines are painted: a heading that slides along its frame may cover some.
    void paintHeading(ElementId group, const QRectF& frame);

    [[nodiscard]] bool isHighlighted(NetId net) const;
    /// The colour itself or, if `faded`, blended most of the way into the background.
    [[nodiscard]] QRgb fadedIf(QRgb colour, bool faded) const;

private:
    [[nodiscard]] bool isOutsideTrace(ElementId element) const;
    /// 0 if there is no overlay, or it gives the element no colour.
    [[nodiscard]] QRgb overlayColour(ElementId element) const;
    [[nodiscard]] QRgb headerColour(ElementId element) const;
    /// The fill and the border.
    [[nodiscard]] std::pair<QRgb, QRgb> frameColours(ElementId group) const;
    void paintTitle(const Card& card, ElementId element, const QRectF& rect, QRgb title, QRgb detail);
    void paintRows(const Card& card, const QRectF& rect);
    void paintUnitBadges(const Card& card, QPointF corner);
    /// The outline around an element that is selected, marked or hovered.
    void paintRing(ElementId element, const QRectF& rect, double radius);
    void paintOverlayBadge(ElementId element, const QRectF& rect);
    void paintArrowhead(QPointF middle, QPointF direction, QRgb colour);

    Surface& m_surface;
    const Diagram& m_diagram;
    const Hierarchy& m_hierarchy;
    const PaintOptions& m_paint;
    const Theme& m_theme;
    const Overlay* m_overlay;
    const Viewport& m_viewport;
    bool m_faded = false; ///< of the element being painted
};

} // namespace netlens::ui
