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

/// Throws an `Error` that names a scale which fits.
QSize pixelSize(const QRectF& area, double scale, double mostPixels) {
    const double width = std::max(1.0, std::ceil(area.width() * scale));
    const double height = std::max(1.0, std::ceil(area.height() * scale));
    const double excess = std::max(std::max(width, height) / kLongestSide, std::sqrt(width * height / mostPixels));
    if (excess > 1) {
        throw Error(
            Text::tr("The picture would be {0:.0f} × {1:.0f} pixels; the limit is {2} in all and {3} a side. Use a "
                     "smaller scale (--scale {4:.2g}), fold groups, or export SVG.",
                     width, height, formatCount(mostPixels), formatCount(kLongestSide), 0.94 * scale / excess));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// The rows of the picture from `top` on.
QImage paintBand(const Diagram& diagram, const ExportOptions& options, int top, QSize size) {
    QImage band(size, QImage::Format_ARGB32_Premultiplied);
    if (band.isNull()) throw std::bad_alloc();
    band.fill(options.transparent ? 0 : options.look.theme->background);
    const QRectF area(options.areaOf(diagram).topLeft() + QPointF(0, top / options.scale),
                      QSizeF(size) / options.scale);
    QPainter painter(&band);
    painter.scale(options.scale, options.scale);
    painter.translate(-area.topLeft());
    PainterSurface surface(painter, area);
    paintDiagram(surface, diagram, options.look, area, options.scale);
    return band;
}

} // namespace

void writePng(const Diagram& diagram, const std::string& path, const ExportOptions& options, Progress& progress) {
    const QSize size = pixelSize(options.areaOf(diagram), options.scale, kMostPngPixels);
    PngWriter png(path, size, options.transparent);
    const int rows = std::clamp(kBandPixels / size.width(), 1, 8192);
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
