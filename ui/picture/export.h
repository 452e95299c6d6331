#pragma once

#include "ui/picture/paint.h"

#include <QImage>

#include <optional>

namespace netlens::ui {

enum class ExportFormat : std::uint8_t { Svg, Png, Pdf, Dot, Json };

/// By the ending of `path`, in either case.
[[nodiscard]] std::optional<ExportFormat> exportFormatOf(const std::string& path);

/// DOT and JSON heed only `paint.only`.
struct ExportOptions {
    PaintOptions paint;
    std::optional<QRectF> area; ///< in the picture's coordinates; else `paint.only` with a margin
    double scale = 1;
    bool transparent = false;

    [[nodiscard]] QRectF areaOf(const Diagram& diagram) const;
};

/// Writes the file atomically, on any thread. Throws `OutputError` (also for a picture past the limits) or `Cancelled`.
void exportDiagram(const Diagram& diagram, const std::string& path, ExportFormat format, const ExportOptions& options,
                   Progress& progress);

/// The picture in memory, for the clipboard. Throws `Error` past 64 million pixels.
[[nodiscard]] QImage renderDiagram(const Diagram& diagram, const ExportOptions& options);

} // namespace netlens::ui
