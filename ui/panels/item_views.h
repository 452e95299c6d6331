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

/// Gives a widget a context menu with Copy, to which `extend` may add. While the widget has the focus, the Copy key
/// copies `text()` instead of triggering the window's shortcut.
void offerCopy(QWidget* widget, std::function<QString()> text, std::function<void(QMenu&)> extend = {});
/// The same for the selected rows of a view, as tab-separated lines.
void offerCopyOfRows(QAbstractItemView* view);

/// The row after `current` for a `direction` of 1, or before it for -1, wrapping round at the ends. If `current` is -1,
/// that is the first row or the last. `count` is not 0.
[[nodiscard]] int adjacentRow(int current, int direction, int count);

/// Leaves the clipboard as it is if there is no text.
void copyText(const QString& text);

/// For secondary text.
[[nodiscard]] QColor faintColour(const QPalette& palette);
/// Behind a selected row whose links and faint text keep their colours.
[[nodiscard]] QColor selectionTint(const QPalette& palette);

} // namespace netlens::ui
