#include "ui/common/save_dialog.h"

#include <QFileDialog>

namespace netlens::ui {
namespace {

QString asFileName(const QString& name) {
    constexpr qsizetype kLongest = 80;
    QString safe = name.right(kLongest);
    for (qsizetype i = 0; i < safe.size(); ++i) {
        const bool inner = i > 0 && (safe[i] == u'.' || safe[i] == u'-');
        if (!safe[i].isLetterOrNumber() && !inner) safe[i] = u'_';
    }
    return safe.isEmpty() ? QStringLiteral("_") : safe;
}

} // namespace

void askWhereToSave(QWidget* parent, const QString& name, const QString& suffix, const QString& filter,
                    std::function<void(const QString&)> chosen) {
    auto* dialog = new QFileDialog(parent, {}, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(asFileName(name) + u'.' + suffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    dialog->open();
}

} // namespace netlens::ui
