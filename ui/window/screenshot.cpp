#include "ui/window/screenshot.h"

#include "core/io/output_file.h"
#include "ui/picture/export.h"
#include "ui/picture/png_writer.h"

#include <QBuffer>
#include <QWidget>

namespace netlens::ui {

bool isScreenshotPath(const std::string& path) {
    return exportFormatOf(path) == ExportFormat::Png || QByteArray::fromStdString(path).toLower().endsWith(".bmp");
}

void saveScreenshot(QWidget& window, const std::string& path) {
    QImage picture = window.grab().toImage();
    if (exportFormatOf(path) == ExportFormat::Png) return savePng(std::move(picture), path);
    QBuffer bitmap;
    picture.save(&bitmap, "BMP");
    writeOutputFile(path, {bitmap.data().constData(), static_cast<std::size_t>(bitmap.size())});
}

} // namespace netlens::ui
