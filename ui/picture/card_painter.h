#pragma once

#include "ui/picture/paint.h"

namespace netlens::ui {

/// Paints boxes and frames.
class CardPainter {
public:
    CardPainter(Surface& surface, const Diagram& diagram, const Look& look, const Sight& sight);

    void paintBox(ElementId element, const QRectF& rect);
    void paintFrame(ElementId group, const QRectF& rect);
    /// After the lines, since a heading that has moved into sight may stand in their way.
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
    void paintRing(ElementId element, const QRectF& rect, double radius);
    void paintBadge(ElementId element, const QRectF& rect);
    void paintPointer(QPointF middle, QPointF direction, QRgb colour);

    Surface& m_surface;
    const Diagram& m_diagram;
    const Hierarchy& m_hierarchy;
    const Look& m_look;
    const Theme& m_theme;
    const Overlay* m_overlay;
    const Sight& m_sight;
    bool m_faded = false; ///< of the element being painted
};

} // namespace netlens::ui
