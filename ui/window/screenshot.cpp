#include "ui/window/screenshot.h"

#include "core/io/output_file.h"
#include "ui/picture/export.h"
#include "ui/picture/png_writer.h"

#include <QBackingStore>
#include <QBuffer>
#include <QGuiApplication>
#include <QWidget>

namespace netlens::ui {
namespace {

/// On platforms whose backing store is a plain image, the result shares its pixels, which saves painting them again.
QImage pictureOf(QWidget& window) {
    QCoreApplication::sendPostedEvents();
    const QString platform = QGuiApplication::platformName();
    if ((platform == u"xcb" || platform == u"offscreen") && window.isVisible()) {
        QEvent paintWhatIsDue(QEvent::UpdateRequest);
        QCoreApplication::sendEvent(&window, &paintWhatIsDue);
        const auto* shown = dynamic_cast<const QImage*>(window.backingStore()->paintDevice());
        if (shown != nullptr && shown->size() == window.size() * window.devicePixelRatio())
            return {shown->constBits(), shown->width(), shown->height(), shown->bytesPerLine(), shown->format()};
    }
    return window.grab().toImage();
}

} // namespace

bool isScreenshotPath(const std::string& path) {
    return exportFormatOf(path) == ExportFormat::Png || QByteArray::fromStdString(path).toLower().endsWith(".bmp");
}

void saveScreenshot(QWidget& window, const std::string& path) {
    const QImage picture = pictureOf(window);
    if (exportFormatOf(path) == ExportFormat::Png) return savePng(picture, path);
    QBuffer bitmap;
    picture.save(&bitmap, "BMP");
    writeOutputFile(path, {bitmap.data().constData(), static_cast<std::size_t>(bitmap.size())});
}

} // namespace netlens::ui
