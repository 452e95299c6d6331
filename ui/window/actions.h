#pragma once

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>

class QAction;
class QMenu;

namespace netlens::ui {

/// A menu item. `id` is its object name.
struct ActionSpec {
    const char* id;
    QString text;
    QList<QKeySequence> keys;
    const char* icon = nullptr; ///< for the toolbar
};

/// The item's text without the mark of its key.
[[nodiscard]] QString commandName(const QAction& action);

/// Adds an item that calls `run` when the user chooses it.
QAction* addCommand(QMenu* menu, const ActionSpec& spec, std::function<void()> run);

/// The same with a check mark; `run` gets its new state.
QAction* addSwitch(QMenu* menu, const ActionSpec& spec, bool on, std::function<void(bool)> run);

} // namespace netlens::ui
