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

QStringList toQStrings(std::span<const std::string> texts) {
    QStringList list;
    for (const std::string& text : texts) list.append(toQString(text));
    return list;
}

std::string toPath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

QString fromPath(const std::string& path) {
    return QFile::decodeName(path.c_str());
}

} // namespace netlens::ui
