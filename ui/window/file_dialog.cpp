#include "ui/window/file_dialog.h"

#include "core/io/registry.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace netlens::ui {
namespace {

/// For the formats called `name`, or for all.
QString patternsOf(const FormatRegistry& formats, const std::optional<QString>& name) {
    QStringList patterns;
    for (const auto& format : formats.formats()) {
        if (name && QString::fromStdString(format->name()) != *name) continue;
        for (const std::string& ending : format->extensions()) patterns.append(QString::fromStdString("*." + ending));
    }
    patterns.removeDuplicates();
    return QStringLiteral(" (%1)").arg(patterns.join(u' '));
}

} // namespace

QStringList formatNames(const FormatRegistry& formats) {
    QStringList names;
    for (const auto& format : formats.formats()) names.append(QString::fromStdString(format->name()));
    names.removeDuplicates();
    return names;
}

void askForModels(QWidget* parent, const QString& title, const FormatRegistry& formats, const QString& folder,
                  std::function<void(const QString&)> chosen) {
    QStringList filters{QCoreApplication::translate("FileDialog", "All models") + patternsOf(formats, std::nullopt)};
    for (const QString& name : formatNames(formats)) filters.append(name + patternsOf(formats, name));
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

} // namespace netlens::ui
