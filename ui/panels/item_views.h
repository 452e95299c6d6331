#pragma once

#include <QColor>
#include <QString>

#include <functional>

class QAbstractItemView;
class QMenu;
class QPalette;
class QWidget;

// What the panels' lists and trees have in common.
namespace netlens::ui {

/// Gives a widget a context menu with Copy, to which `extend` may add, and makes the Copy key its own while it has the
/// focus, whatever the window binds to it.
void offerCopy(QWidget* widget, std::function<QString()> text, std::function<void(QMenu&)> extend = {});
/// The same with the selected rows, as a spreadsheet pastes them.
void offerCopyOfRows(QAbstractItemView* view);

/// Leaves the clipboard as it is if there is no text.
void copyText(const QString& text);

/// For secondary text.
[[nodiscard]] QColor faintColour(const QPalette& palette);
/// Behind a selected row whose links and faint text keep their colours.
[[nodiscard]] QColor selectionTint(const QPalette& palette);
[[nodiscard]] bool isDark(const QPalette& palette);

} // namespace netlens::ui
