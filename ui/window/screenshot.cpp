#include "ui/window/screenshot.h"

#include "core/io/output_file.h"

#include <QBuffer>
#include <QWidget>

#include <png.h>

namespace netlens::ui {
namespace {

bool hasEnding(const std::string& path, const char* ending) {
    return QString::fromStdString(path).endsWith(QLatin1String(ending), Qt::CaseInsensitive);
}

/// Qt's writer tries every filter on every row, which takes longer than opening a small model.
QByteArray quickPng(QImage picture) {
    picture.convertTo(QImage::Format_RGB888);
    png_image header{.version = PNG_IMAGE_VERSION,
                     .width = static_cast<png_uint_32>(picture.width()),
                     .height = static_cast<png_uint_32>(picture.height()),
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    if (png_image_write_to_memory(&header, bytes.data(), &size, 0, picture.constBits(),
                                  static_cast<png_int_32>(picture.bytesPerLine()), nullptr) == 0) {
        throw std::bad_alloc();
    }
    bytes.truncate(static_cast<qsizetype>(size));
    return bytes;
}

QByteArray bitmap(const QImage& picture) {
    QBuffer buffer;
    picture.save(&buffer, "BMP");
    return buffer.data();
}

} // namespace

bool isScreenshotPath(const std::string& path) {
    return hasEnding(path, ".png") || hasEnding(path, ".bmp");
}

void saveScreenshot(QWidget& window, const std::string& path) {
    QImage picture = window.grab().toImage();
    const QByteArray bytes = hasEnding(path, ".png") ? quickPng(std::move(picture)) : bitmap(picture);
    writeOutputFile(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace netlens::ui
