#pragma once

#include "ui/picture/export.h"

namespace netlens::ui {

/// Paints and compresses a band at a time, so memory does not grow with the picture.
void writePng(const Diagram& diagram, const std::string& path, const ExportOptions& options, Progress& progress);

} // namespace netlens::ui
