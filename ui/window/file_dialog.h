#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace netlens {
class FormatRegistry;
}

namespace netlens::ui {

/// In the registry's order.
[[nodiscard]] QStringList formatNames(const FormatRegistry& formats);

/// Asks for model files, starting in `folder`, and returns at once; `chosen` runs for each while `parent` lives.
void askForModels(QWidget* parent, const QString& title, const FormatRegistry& formats, const QString& folder,
                  std::function<void(const QString& path)> chosen);

/// The same for one folder that holds a model.
void askForModelFolder(QWidget* parent, const QString& title, const QString& folder,
                       std::function<void(const QString& path)> chosen);

} // namespace netlens::ui
