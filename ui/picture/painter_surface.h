#pragma once

#include "ui/picture/surface.h"

#include <QFont>

#include <unordered_set>

class QPainter;

namespace netlens::ui {

/// Draws with a QPainter whose transform is set: on the screen or into an image.
class PainterSurface : public Surface {
public:
    /// Shapes are cut to a little more than `area`.
    PainterSurface(QPainter& painter, const QRectF& area);

    void box(const QRectF& rect, double radius, QRgb fill, const Stroke& outline) override;
    void header(const QRectF& rect, double radius, QRgb fill) override;
    void line(QPointF from, QPointF to, const Stroke& stroke) override;
    void curve(const Curve& curve, const Stroke& stroke) override;
    void triangle(const std::array<QPointF, 3>& corners, QRgb fill) override;
    void text(QPointF at, std::string_view text, TextRole role, QRgb colour, bool fromRight) override;

private:
    void use(const Stroke& stroke, QRgb fill);

    QPainter& m_painter;
    double m_pixel; ///< the size of a pixel, in the picture's units
    QRectF m_limit;
    std::array<QFont, 2> m_fonts;
    std::unordered_set<std::uint64_t> m_cutCurves; ///< a hash of the colour and visible ends of each cut curve so far
};

} // namespace netlens::ui
