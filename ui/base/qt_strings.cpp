#include "ui/base/qt_strings.h"

#include "core/base/text.h"

#include <QFile>

namespace netlens::ui {

QString toQString(std::string_view text) {
    return QString::fromStdString(printable(text));
}

QString toQStringLines(std::string_view text) {
    return QString::fromStdString(printableLines(text));
}

std::string toPath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

} // namespace netlens::ui
