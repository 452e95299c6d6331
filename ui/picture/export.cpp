#include "ui/picture/export.h"

#include "core/io/output_file.h"
#include "ui/picture/pdf_surface.h"
#include "ui/picture/raster.h"
#include "ui/picture/structure.h"
#include "ui/picture/svg_surface.h"

#include <cmath>

namespace netlens::ui {
namespace {

constexpr double kPictureMargin = 20;
/// In points: the longest side that PDF readers accept.
constexpr double kLongestPage = 14400;
constexpr double kMostPages = 10'000;

void paintWithBackground(Surface& surface, const Diagram& diagram, const ExportOptions& options, const QRectF& area) {
    if (!options.transparent) surface.box(area, 0, options.paint.theme->background);
    paintDiagram(surface, diagram, options.paint, {area}, area);
}

void writeSvg(const Diagram& diagram, OutputFile& file, const ExportOptions& options) {
    const QRectF area = options.areaOf(diagram);
    SvgSurface surface(file, area, options.scale);
    paintWithBackground(surface, diagram, options, area);
    surface.finish();
}

/// A picture that is too large for one page is split into equal pages.
void writePdf(const Diagram& diagram, OutputFile& file, const ExportOptions& options, Progress& progress) {
    const QRectF area = options.areaOf(diagram);
    const double columns = std::ceil(area.width() * options.scale / kLongestPage);
    const double rows = std::ceil(area.height() * options.scale / kLongestPage);
    if (columns * rows > kMostPages) {
        throw Error(Text::tr(
            "The picture would take more than {} pages. Use a smaller scale (--scale), or fold groups.", kMostPages));
    }
    const QSizeF tile(area.width() / columns, area.height() / rows);
    PdfSurface surface(file, options.scale);
    const int pages = static_cast<int>(columns * rows);
    for (int page = 0; page < pages; ++page) {
        progress.report(page, pages);
        const auto [row, column] = std::div(page, static_cast<int>(columns));
        const QRectF part(area.topLeft() + QPointF(column * tile.width(), row * tile.height()), tile);
        surface.beginPage(part);
        paintWithBackground(surface, diagram, options, part);
        surface.endPage();
    }
    surface.finish();
}

void writeInFormat(const Diagram& diagram, const std::string& path, ExportFormat format, const ExportOptions& options,
                   Progress& progress) {
    if (format == ExportFormat::Png) return writePng(diagram, path, options, progress);
    OutputFile file(path);
    const TextSink sink = [&](std::string_view text) { file.write(text); };
    const ElementId only = diagram.visible(options.paint.only);
    if (format == ExportFormat::Svg) writeSvg(diagram, file, options);
    if (format == ExportFormat::Pdf) writePdf(diagram, file, options, progress);
    if (format == ExportFormat::Dot) writeDot(diagram, only, sink);
    if (format == ExportFormat::Json) writeGeometryJson(diagram, only, sink);
    progress.checkCancelled();
    file.commit();
}

} // namespace

std::optional<ExportFormat> exportFormatOf(const std::string& path) {
    using enum ExportFormat;
    for (const auto& [ending, format] :
         {std::pair(".svg", Svg), {".png", Png}, {".pdf", Pdf}, {".dot", Dot}, {".json", Json}}) {
        if (QString::fromStdString(path).endsWith(QLatin1String(ending), Qt::CaseInsensitive)) return format;
    }
    return std::nullopt;
}

QRectF ExportOptions::areaOf(const Diagram& diagram) const {
    const QMarginsF margins(kPictureMargin, kPictureMargin, kPictureMargin, kPictureMargin);
    return area ? QRectF(area->toAlignedRect()) : pictureRect(diagram, diagram.boxOf(paint.only)) + margins;
}

void exportDiagram(const Diagram& diagram, const std::string& path, ExportFormat format, const ExportOptions& options,
                   Progress& progress) {
    try {
        writeInFormat(diagram, path, format, options, progress);
    } catch (const Error& error) {
        throw OutputError(path, error.what());
    }
}

} // namespace netlens::ui
