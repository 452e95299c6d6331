#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace netlens::ui {

/// Asks where to save, and returns at once; `chosen` runs if the user accepts while `parent` lives. `name`, which may
/// come from a file, is offered with everything that could lead to another folder replaced. `suffix` has no dot.
void askWhereToSave(QWidget* parent, const QString& name, const QString& suffix, const QString& filter,
                    std::function<void(const QString& path)> chosen);

} // namespace netlens::ui
