#pragma once

#include "ui/picture/surface.h"

namespace netlens {
class OutputFile;
}

namespace netlens::ui {

/// Writes each shape as one SVG element, as it comes. QSvgGenerator is not used because it keeps six digits, which
/// misplaces everything in a picture over a million units tall, and spends a styled group on every shape.
class SvgSurface : public Surface {
public:
    SvgSurface(OutputFile& file, const QRectF& area, double scale);
    /// Ends the document.
    void finish();

    void box(const QRectF& rect, double radius, QRgb fill, const Stroke& outline) override;
    void header(const QRectF& rect, double radius, QRgb fill) override;
    void line(QPointF from, QPointF to, const Stroke& stroke) override;
    void curve(const Curve& curve, const Stroke& stroke) override;
    void triangle(const std::array<QPointF, 3>& corners, QRgb fill) override;
    void text(QPointF at, std::string_view text, TextRole role, QRgb colour, bool fromRight) override;

private:
    /// Viewers compute in single precision, so shapes are written relative to a group that is moved to near them.
    void moveNear(QPointF point);
    [[nodiscard]] std::string pair(QPointF point) const;

    OutputFile& m_file;
    QPointF m_corner;
    QPointF m_origin;
};

} // namespace netlens::ui
