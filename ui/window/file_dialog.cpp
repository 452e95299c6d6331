#include "ui/window/file_dialog.h"

#include "core/io/registry.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace netlens::ui {
namespace {

QString filterText(const QString& name, std::span<const FormatRegistry::Filter> filters) {
    QStringList patterns;
    for (const FormatRegistry::Filter& filter : filters) {
        for (const std::string& ending : filter.extensions) patterns.append(QString::fromStdString("*." + ending));
    }
    patterns.removeDuplicates();
    return QStringLiteral("%1 (%2)").arg(name, patterns.join(u' '));
}

} // namespace

QStringList formatNames(const FormatRegistry& formats) {
    QStringList names;
    for (const FormatRegistry::Filter& filter : formats.filters()) names.append(QString::fromStdString(filter.name));
    return names;
}

void askForModels(QWidget* parent, const QString& title, const FormatRegistry& formats, const QString& folder,
                  std::function<void(const QString&)> chosen) {
    QStringList filters{filterText(QCoreApplication::translate("FileDialog", "All models"), formats.filters())};
    for (const FormatRegistry::Filter& filter : formats.filters())
        filters.append(filterText(QString::fromStdString(filter.name), {&filter, 1}));
    filters.append(QCoreApplication::translate("FileDialog", "All files") + QStringLiteral(" (*)"));

    auto* dialog = new QFileDialog(parent, title, folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setOptions(QFileDialog::HideNameFilterDetails | QFileDialog::ReadOnly);
    dialog->setNameFilters(filters);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent,
                     [chosen = std::move(chosen)](const QStringList& paths) {
                         for (const QString& path : paths) chosen(path);
                     });
    dialog->open();
}

void askForModelFolder(QWidget* parent, const QString& title, const QString& folder,
                       std::function<void(const QString&)> chosen) {
    auto* dialog = new QFileDialog(parent, title, folder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOptions(QFileDialog::ShowDirsOnly | QFileDialog::ReadOnly);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    dialog->open();
}

} // namespace netlens::ui
