#include "ui/picture/raster.h"

#include "ui/picture/painter_surface.h"
#include "ui/picture/png_writer.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <future>

namespace netlens::ui {
namespace {

/// libpng, and so most viewers, refuse a longer side.
constexpr double kLongestSide = 1'000'000;
constexpr double kMostPngPixels = 1e9;
constexpr double kMostImagePixels = 64e6;
constexpr int kBandPixels = 2'000'000;
/// Whatever reaches into several bands is painted for each of them.
constexpr int kFewestBandRows = 16;
constexpr int kMostBandRows = 8192;
/// Keeps the scale that an error suggests within the limit after it is rounded to two digits.
constexpr double kSuggestedScaleMargin = 0.94;
/// Within a tile, the thousands of long lines of a fan fall on the same few pixels and are drawn once.
constexpr int kTileWidth = 16384;

/// The picture's size in pixels. If that is past the limits, throws an `Error` that names a scale which fits.
QSize pixelSize(const QRectF& area, double scale, double mostPixels) {
    const double width = std::max(1.0, std::ceil(area.width() * scale));
    const double height = std::max(1.0, std::ceil(area.height() * scale));
    const double excess = std::max(std::max(width, height) / kLongestSide, std::sqrt(width * height / mostPixels));
    if (excess > 1) {
        throw Error(Text::tr(
            "The picture would be {0:.0f} × {1:.0f} pixels; the limit is {2} in all and {3} a side. Use a "
            "smaller scale (--scale {4:.2g}), fold groups, or export SVG.",
            width, height, formatCount(mostPixels), formatCount(kLongestSide), kSuggestedScaleMargin * scale / excess));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// The rows of the picture from `top` on.
QImage paintBand(const Diagram& diagram, const ExportOptions& options, int top, QSize size) {
    QImage band(size, QImage::Format_ARGB32_Premultiplied);
    if (band.isNull()) throw std::bad_alloc();
    band.fill(options.transparent ? 0 : options.paint.theme->background);
    const Viewport viewport{options.areaOf(diagram), options.scale};
    const QTransform toBand = QTransform::fromTranslate(0, -top)
                                  .scale(viewport.scale, viewport.scale)
                                  .translate(-viewport.area.x(), -viewport.area.y());
    QPainter painter(&band);
    for (int left = 0; left < size.width(); left += kTileWidth) {
        const QRect tile(left, 0, std::min(kTileWidth, size.width() - left), size.height());
        painter.resetTransform();
        painter.setClipRect(tile);
        painter.setTransform(toBand);
        const QRectF part(viewport.area.topLeft() + QPointF(left, top) / viewport.scale,
                          QSizeF(tile.size()) / viewport.scale);
        PainterSurface surface(painter, part);
        paintDiagram(surface, diagram, options.paint, viewport, part);
    }
    return band;
}

} // namespace

void writePng(const Diagram& diagram, const std::string& path, const ExportOptions& options, Progress& progress) {
    const QSize size = pixelSize(options.areaOf(diagram), options.scale, kMostPngPixels);
    PngWriter png(path, size, options.transparent);
    const int rows = std::clamp(kBandPixels / size.width(), kFewestBandRows, kMostBandRows);
    // One band is compressed while the next is painted.
    std::future<void> compressing;
    for (int top = 0; top < size.height(); top += rows) {
        progress.report(top, size.height());
        QImage band = paintBand(diagram, options, top, {size.width(), std::min(rows, size.height() - top)});
        if (compressing.valid()) compressing.get();
        compressing = std::async(std::launch::async, &PngWriter::add, &png, std::move(band));
    }
    compressing.get();
    png.commit();
}

QImage renderDiagram(const Diagram& diagram, const ExportOptions& options) {
    return paintBand(diagram, options, 0, pixelSize(options.areaOf(diagram), options.scale, kMostImagePixels));
}

} // namespace netlens::ui
