#include "ui/window/bundled_files.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

// The macro only works outside a namespace.
static void registerBundle() {
    Q_INIT_RESOURCE(bundle);
}

namespace netlens::ui {

void registerBundledFiles() {
    registerBundle();
}

QString unpackSample() {
    registerBundle();
    const QFileInfo sample = QDir(QStringLiteral(":/resources/samples")).entryInfoList().value(0);
    const QDir cache(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
    QFile bundled(sample.filePath());
    QSaveFile copy(cache.filePath(sample.fileName()));
    const bool written = cache.mkpath(QStringLiteral(".")) && bundled.open(QIODevice::ReadOnly) &&
                         copy.open(QIODevice::WriteOnly) && copy.write(bundled.readAll()) >= 0 && copy.commit();
    return written ? copy.fileName() : QString();
}

} // namespace netlens::ui
