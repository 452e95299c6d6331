#include "ui/picture/painter_surface.h"

#include "core/base/hash.h"
#include "ui/picture/fonts.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>
#include <optional>

namespace netlens::ui {
namespace {

/// In pixels. Of the curves whose visible ends lie this close, one is drawn. A larger distance would leave gaps in a
/// dense fan of antialiased lines.
constexpr double kSameCurve = 0.25;
/// Past this many curves that reach out of view, the rest are drawn as hairlines, which is much faster.
constexpr std::size_t kMostFullCurves = 60;

Qt::PenStyle penStyleOf(Stroke::Pattern pattern) {
    if (pattern == Stroke::Pattern::Solid) return Qt::SolidLine;
    return pattern == Stroke::Pattern::Dashed ? Qt::DashLine : Qt::DotLine;
}

using Cubic = std::array<QPointF, 4>;

/// The polar form: with three equal arguments a point of the curve, and otherwise a control point of a part of it.
QPointF blossom(const Cubic& cubic, double a, double b, double c) {
    const auto mix = [](QPointF from, QPointF to, double t) { return from + t * (to - from); };
    const QPointF middle = mix(cubic[1], cubic[2], a);
    return mix(mix(mix(cubic[0], cubic[1], a), middle, b), mix(middle, mix(cubic[2], cubic[3], a), b), c);
}

/// The part within `limit` of a curve that never turns back along either axis.
std::optional<Cubic> partWithin(const Cubic& cubic, const QRectF& limit) {
    const QPointF way = cubic[3] - cubic[0];
    // The least curve parameter at which `reached` holds, by bisection.
    const auto firstWhere = [&](auto reached) {
        double low = 0;
        double high = 1;
        for (int step = 0; step < 20; ++step) {
            const double t = (low + high) / 2;
            (reached(blossom(cubic, t, t, t)) ? high : low) = t;
        }
        return high;
    };
    const QPointF entry(way.x() < 0 ? limit.right() : limit.left(), way.y() < 0 ? limit.bottom() : limit.top());
    const QPointF exit = 2 * limit.center() - entry;
    const auto past = [&](QPointF point, QPointF corner) {
        return std::pair((point.x() - corner.x()) * way.x() >= 0, (point.y() - corner.y()) * way.y() >= 0);
    };
    const double from = firstWhere([&](QPointF point) { return past(point, entry) == std::pair(true, true); });
    const double to = firstWhere([&](QPointF point) { return past(point, exit) != std::pair(false, false); });
    if (from >= to) return std::nullopt;
    return Cubic{blossom(cubic, from, from, from), blossom(cubic, from, from, to), blossom(cubic, from, to, to),
                 blossom(cubic, to, to, to)};
}

} // namespace

PainterSurface::PainterSurface(QPainter& painter, const QRectF& area)
    : m_painter(painter), m_pixel(1 / painter.deviceTransform().m11()), m_fonts{diagramFont(TextRole::Title),
                                                                                diagramFont(TextRole::Detail)} {
    const double margin = kCutMargin + 4 * m_pixel;
    m_limit = area.adjusted(-margin, -margin, margin, margin);
    // Qt draws hairlines four times as fast within a clip rectangle.
    if (!painter.hasClipping()) painter.setClipRect(m_limit);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

void PainterSurface::use(const Stroke& stroke, QRgb fill) {
    if (stroke.colour == 0) {
        m_painter.setPen(Qt::NoPen);
    } else {
        // A line is never thinner than a pixel, and one that thin has a much faster way to the screen.
        const double width = stroke.width <= m_pixel ? 0 : stroke.width;
        m_painter.setPen(QPen(QColor(stroke.colour), width, penStyleOf(stroke.pattern), Qt::FlatCap));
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
    const QPointF start = clampedTo(m_limit, from);
    const QPointF end = clampedTo(m_limit, to);
    if (start == end) return;
    use(stroke, 0);
    m_painter.drawLine(start, end);
}

void PainterSurface::curve(const Curve& curve, const Stroke& stroke) {
    Cubic cubic{curve.bend, curve.controls[0], curve.controls[1], curve.end};
    Stroke pen = stroke;
    // Thousands of branches that leave one node are nearly all out of view, and cover the same few pixels.
    if (!m_limit.contains(QRectF(curve.bend, curve.end).normalized())) {
        const std::optional<Cubic> part = partWithin(cubic, m_limit);
        if (!part) return line(curve.start, curve.bend, stroke);
        cubic = *part;
        std::uint64_t key = stroke.colour;
        for (const QPointF point : {cubic[0], cubic[3]}) {
            key = hashCombine(hashCombine(key, std::llround(point.x() / m_pixel / kSameCurve)),
                              std::llround(point.y() / m_pixel / kSameCurve));
        }
        const bool isNew = m_cutCurves.insert(key).second;
        if (!isNew) return;
        if (m_cutCurves.size() > kMostFullCurves) pen.width = 0;
    }
    line(curve.start, curve.bend, stroke);
    QPainterPath path(cubic[0]);
    path.cubicTo(cubic[1], cubic[2], cubic[3]);
    use(pen, 0);
    m_painter.drawPath(path);
}

void PainterSurface::triangle(const std::array<QPointF, 3>& corners, QRgb fill) {
    if (!m_limit.contains(corners[0])) return;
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
