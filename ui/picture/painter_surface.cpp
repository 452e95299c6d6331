#include "ui/picture/painter_surface.h"

#include "ui/picture/fonts.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace netlens::ui {
namespace {

constexpr double kCutMargin = 24;

} // namespace

PainterSurface::PainterSurface(QPainter& painter, const QRectF& area)
    : m_painter(painter),
      m_pixel(painter.paintEngine()->type() == QPaintEngine::Raster ? 1 / painter.deviceTransform().m11() : 0),
      m_fonts{diagramFont(TextRole::Title), diagramFont(TextRole::Detail)} {
    const double margin = kCutMargin + 4 * m_pixel;
    m_limit = area.adjusted(-margin, -margin, margin, margin);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

void PainterSurface::use(const Stroke& stroke, QRgb fill) {
    if (stroke.colour == 0) {
        m_painter.setPen(Qt::NoPen);
    } else {
        // A line is never thinner than a pixel, and one that thin has a much faster way to the screen.
        const double width = stroke.width <= m_pixel ? 0 : stroke.width;
        m_painter.setPen(QPen(QColor(stroke.colour), width, stroke.dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    }
    m_painter.setBrush(fill == 0 ? QBrush() : QBrush(QColor(fill)));
}

void PainterSurface::box(const QRectF& rect, double radius, QRgb fill, const Stroke& outline) {
    QRectF cut = rect.intersected(m_limit);
    if (cut.isEmpty()) return;
    if (radius > 1.5 * m_pixel) {
        use(outline, fill);
        m_painter.drawRoundedRect(cut, radius, radius);
        return;
    }
    cut.setSize(cut.size().expandedTo({m_pixel, m_pixel}));
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    if (fill != 0) m_painter.fillRect(cut, QColor(fill));
    if (outline.colour != 0) {
        use(outline, 0);
        m_painter.drawRect(cut);
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
}

void PainterSurface::header(const QRectF& rect, double radius, QRgb fill) {
    QPainterPath path(rect.bottomLeft());
    path.arcTo(rect.left(), rect.top(), 2 * radius, 2 * radius, 180, -90);
    path.arcTo(rect.right() - 2 * radius, rect.top(), 2 * radius, 2 * radius, 90, -90);
    path.lineTo(rect.bottomRight());
    m_painter.fillPath(path, QColor(fill));
}

void PainterSurface::line(QPointF from, QPointF to, const Stroke& stroke) {
    const auto cut = [&](QPointF point) {
        return QPointF(std::clamp(point.x(), m_limit.left(), m_limit.right()),
                       std::clamp(point.y(), m_limit.top(), m_limit.bottom()));
    };
    if (cut(from) == cut(to)) return;
    use(stroke, 0);
    m_painter.drawLine(cut(from), cut(to));
}

void PainterSurface::curve(const Curve& curve, const Stroke& stroke) {
    line(curve.start, curve.bend, stroke);
    QPainterPath path(curve.bend);
    path.cubicTo(curve.controls[0], curve.controls[1], curve.end);
    use(stroke, 0);
    m_painter.drawPath(path);
}

void PainterSurface::triangle(const std::array<QPointF, 3>& corners, QRgb fill) {
    use({}, fill);
    m_painter.drawConvexPolygon(corners.data(), static_cast<int>(corners.size()));
}

void PainterSurface::text(QPointF at, std::string_view text, TextRole role, QRgb colour, bool fromRight) {
    if (fromRight) at.rx() -= measureText(text, role);
    m_painter.setFont(m_fonts[static_cast<std::size_t>(role)]);
    m_painter.setPen(QColor(colour));
    m_painter.drawText(at, QString::fromUtf8(text));
}

} // namespace netlens::ui
