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

/// The item's text without its mnemonic.
[[nodiscard]] QString commandName(const QAction& action);

/// An item of a menu or of its submenus.
struct MenuItem {
    QAction* action = nullptr;
    QString path; ///< the menus that lead to it: "View › Colours"
};

/// All that can be chosen below a menu, but for the recent files, which are no commands.
[[nodiscard]] QList<MenuItem> itemsOf(const QAction& menu);

/// Adds an item that calls `run` when the user chooses it.
QAction* addCommand(QMenu* menu, const ActionSpec& spec, std::function<void()> run);

/// The same with a check mark; `run` gets its new state.
QAction* addSwitch(QMenu* menu, const ActionSpec& spec, bool on, std::function<void(bool)> run);

} // namespace netlens::ui
