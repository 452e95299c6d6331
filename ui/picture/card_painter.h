#pragma once

#include "ui/picture/paint.h"

namespace netlens::ui {

/// Paints boxes and frames.
class CardPainter {
public:
    CardPainter(Surface& surface, const Diagram& diagram, const Look& look, double scale);

    void paintBox(ElementId element, const QRectF& rect);
    void paintFrame(ElementId group, const QRectF& rect);

    [[nodiscard]] bool showsText() const;
    [[nodiscard]] bool isLit(NetId net) const;
    /// The colour as it is, or nearly gone into the background.
    [[nodiscard]] QRgb tone(QRgb colour, bool faded) const;

private:
    [[nodiscard]] QRgb overlayColour(ElementId element) const;
    [[nodiscard]] QRgb headerColour(ElementId element) const;
    void paintTitle(const Card& card, ElementId element, const QRectF& rect, QRgb title, QRgb detail);
    void paintRows(const Card& card, const QRectF& rect);
    void paintMarks(ElementId element, const QRectF& rect, double radius);
    void paintPointer(QPointF middle, QPointF direction, QRgb colour);

    Surface& m_surface;
    const Diagram& m_diagram;
    const Hierarchy& m_hierarchy;
    const Look& m_look;
    const Theme& m_theme;
    const Overlay* m_overlay;
    double m_scale;
    bool m_faded = false; ///< of the element being painted
};

} // namespace netlens::ui
