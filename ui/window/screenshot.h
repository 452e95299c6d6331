#pragma once

#include <string>

class QWidget;

namespace netlens::ui {

/// Whether `path` ends in .png or .bmp, in either case.
[[nodiscard]] bool isScreenshotPath(const std::string& path);

/// Saves a window as it is now, atomically. Throws `OutputError`.
void saveScreenshot(QWidget& window, const std::string& path);

} // namespace netlens::ui
