#include "ui/picture/raster.h"

#include "core/io/output_file.h"
#include "ui/picture/painter_surface.h"

#include <QPainter>

#include <png.h>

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

/// libpng reports an error by a callback that must not return; ours throw.
class PngWriter {
public:
    explicit PngWriter(OutputFile& file)
        : m_png(png_create_write_struct(
              PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, png_const_charp message) { throw Error(message); },
              nullptr)),
          m_info(png_create_info_struct(m_png)) {
        const auto write = [](png_structp png, png_bytep bytes, std::size_t size) {
            static_cast<OutputFile*>(png_get_io_ptr(png))->write({reinterpret_cast<const char*>(bytes), size});
        };
        png_set_write_fn(m_png, &file, write, [](png_structp) {});
    }
    ~PngWriter() { png_destroy_write_struct(&m_png, &m_info); }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;

    void begin(QSize size, bool alpha) {
        png_set_IHDR(m_png, m_info, size.width(), size.height(), 8, alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // A diagram is mostly flat colour, which needs neither filters nor a long search.
        png_set_filter(m_png, 0, PNG_FILTER_NONE);
        png_set_compression_level(m_png, 3);
        png_write_info(m_png, m_info);
    }
    void add(const QImage& band) {
        for (int row = 0; row < band.height(); ++row) png_write_row(m_png, band.constScanLine(row));
    }
    void end() { png_write_end(m_png, m_info); }

private:
    png_structp m_png;
    png_infop m_info;
};

} // namespace

void writePng(const Diagram& diagram, const std::string& path, const ExportOptions& options, Progress& progress) {
    const QSize size = pixelSize(options.areaOf(diagram), options.scale, kMostPngPixels);
    OutputFile file(path);
    PngWriter png(file);
    png.begin(size, options.transparent);
    const int rows = std::clamp(kBandPixels / size.width(), 1, 8192);
    // One band is compressed while the next is painted.
    std::future<void> compressing;
    for (int top = 0; top < size.height(); top += rows) {
        progress.report(top, size.height());
        QImage band = paintBand(diagram, options, top, {size.width(), std::min(rows, size.height() - top)});
        band.convertTo(options.transparent ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
        if (compressing.valid()) compressing.get();
        compressing = std::async(std::launch::async, [&png, band] { png.add(band); });
    }
    compressing.get();
    png.end();
    file.commit();
}

QImage renderDiagram(const Diagram& diagram, const ExportOptions& options) {
    return paintBand(diagram, options, 0, pixelSize(options.areaOf(diagram), options.scale, kMostImagePixels));
}

} // namespace netlens::ui
