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

    [[nodiscard]] bool isLit(NetId net) const;
    /// The colour as it is, or nearly gone into the background.
    [[nodiscard]] QRgb tone(QRgb colour, bool faded) const;

private:
    [[nodiscard]] QRgb overlayColour(ElementId element) const;
    [[nodiscard]] QRgb headerColour(ElementId element) const;
    /// The fill and the border.
    [[nodiscard]] std::pair<QRgb, QRgb> frameColours(ElementId group) const;
    void paintTitle(const Card& card, ElementId element, const QRectF& rect, QRgb title, QRgb detail);
    void paintRows(const Card& card, const QRectF& rect);
    void paintUnitBadges(const Card& card, QPointF corner);
    void paintRing(ElementId element, const QRectF& rect, double radius);
    void paintBadge(ElementId element, const QRectF& rect);
    void paintPointer(QPointF middle, QPointF direction, QRgb colour);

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
