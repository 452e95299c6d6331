#include "ui/picture/svg_surface.h"

#include "core/io/output_file.h"
#include "ui/picture/fonts.h"

#include <QFontInfo>

#include <fmt/compile.h>

#include <cmath>

namespace netlens::ui {
namespace {

constexpr double kSvgTile = 16384;

std::string escapedXml(std::string_view text) {
    return QString::fromUtf8(text).toHtmlEscaped().toStdString();
}

/// Nearly all coordinates are whole numbers or halves, and an integer is written several times faster than a double.
std::string coordinate(double value) {
    const long long halves = std::llround(2 * value);
    if (static_cast<double>(halves) != 2 * value) return fmt::to_string(value);
    return fmt::format(FMT_COMPILE("{}{}{}"), halves < 0 ? "-" : "", std::abs(halves) / 2, halves % 2 != 0 ? ".5" : "");
}

std::string paintAttributes(QRgb fill, const Stroke& stroke) {
    std::string text = fill == 0 ? std::string() : fmt::format(FMT_COMPILE(R"( fill="#{:06x}")"), fill & RGB_MASK);
    if (stroke.colour == 0) return text;
    text += fmt::format(FMT_COMPILE(R"( stroke="#{:06x}")"), stroke.colour & RGB_MASK);
    if (stroke.width != 1) text += fmt::format(R"( stroke-width="{}")", stroke.width);
    if (stroke.pattern == Stroke::Pattern::Dashed) text += R"( stroke-dasharray="4 2")";
    if (stroke.pattern == Stroke::Pattern::Dotted)
        text += fmt::format(R"( stroke-dasharray="{} {}")", stroke.width, 2 * stroke.width);
    return text;
}

} // namespace

SvgSurface::SvgSurface(OutputFile& file, const QRectF& area, double scale)
    : m_file(file), m_corner(area.topLeft()), m_origin(m_corner) {
    const QFont font = diagramFont(TextRole::Detail);
    file.write(fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>)"
        "\n"
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{:.0f}" height="{:.0f}" viewBox="0 0 {} {}" fill="none" )"
        R"(font-family="{}, sans-serif" font-size="{}" text-rendering="geometricPrecision" xml:space="preserve">)"
        "\n<g>\n",
        std::ceil(area.width() * scale), std::ceil(area.height() * scale), area.width(), area.height(),
        escapedXml(QFontInfo(font).family().toStdString()), font.pixelSize()));
}

void SvgSurface::finish() {
    m_file.write("</g>\n</svg>\n");
}

void SvgSurface::moveNear(QPointF point) {
    if ((point - m_origin).manhattanLength() < 2 * kSvgTile) return;
    const QPointF tiles = (point - m_corner) / kSvgTile;
    const QPointF shift(std::round(tiles.x()) * kSvgTile, std::round(tiles.y()) * kSvgTile);
    m_origin = m_corner + shift;
    m_file.write(fmt::format("</g>\n<g transform=\"translate({} {})\">\n", shift.x(), shift.y()));
}

std::string SvgSurface::pair(QPointF point) const {
    return coordinate(point.x() - m_origin.x()) + ' ' + coordinate(point.y() - m_origin.y());
}

void SvgSurface::box(const QRectF& rect, double radius, QRgb fill, const Stroke& outline) {
    moveNear(rect.topLeft());
    m_file.write(fmt::format(FMT_COMPILE("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{}\"{}/>\n"),
                             coordinate(rect.x() - m_origin.x()), coordinate(rect.y() - m_origin.y()),
                             coordinate(rect.width()), coordinate(rect.height()), coordinate(radius),
                             paintAttributes(fill, outline)));
}

void SvgSurface::header(const QRectF& rect, double radius, QRgb fill) {
    moveNear(rect.topLeft());
    m_file.write(fmt::format("<path d=\"M{0}v-{1}a{2} {2} 0 0 1 {2} -{2}h{3}a{2} {2} 0 0 1 {2} {2}v{1}z\"{4}/>\n",
                             pair(rect.bottomLeft()), rect.height() - radius, radius, rect.width() - 2 * radius,
                             paintAttributes(fill, {})));
}

void SvgSurface::line(QPointF from, QPointF to, const Stroke& stroke) {
    moveNear(from);
    m_file.write(
        fmt::format(FMT_COMPILE("<path d=\"M{}L{}\"{}/>\n"), pair(from), pair(to), paintAttributes(0, stroke)));
}

void SvgSurface::curve(const Curve& curve, const Stroke& stroke) {
    moveNear(curve.start);
    m_file.write(fmt::format(FMT_COMPILE("<path d=\"M{}L{}C{} {} {}\"{}/>\n"), pair(curve.start), pair(curve.bend),
                             pair(curve.controls[0]), pair(curve.controls[1]), pair(curve.end),
                             paintAttributes(0, stroke)));
}

void SvgSurface::triangle(const std::array<QPointF, 3>& corners, QRgb fill) {
    moveNear(corners[0]);
    m_file.write(fmt::format(FMT_COMPILE("<path d=\"M{}L{} {}z\"{}/>\n"), pair(corners[0]), pair(corners[1]),
                             pair(corners[2]), paintAttributes(fill, {})));
}

void SvgSurface::text(QPointF at, std::string_view text, TextRole role, QRgb colour, bool fromRight) {
    static const std::string titleSize = fmt::format(R"( font-size="{}")", diagramFont(TextRole::Title).pixelSize());
    moveNear(at);
    m_file.write(fmt::format(FMT_COMPILE("<text x=\"{}\" y=\"{}\"{}{}{}>{}</text>\n"),
                             coordinate(at.x() - m_origin.x()), coordinate(at.y() - m_origin.y()),
                             role == TextRole::Title ? titleSize : std::string(),
                             fromRight ? R"( text-anchor="end")" : "", paintAttributes(colour, {}), escapedXml(text)));
}

} // namespace netlens::ui
