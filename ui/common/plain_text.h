#pragma once

#include "ui/base/qt_strings.h"

class QLabel;
class QWidget;

// Text from a file stays text. Labels, tooltips and message boxes guess at rich text, and `<img>` loads local files.
namespace netlens::ui {

/// A label that never takes its text for markup, wraps it, and lets it be selected.
[[nodiscard]] QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);

/// For `setToolTip`, `QToolTip::showText` and `Qt::ToolTipRole`: shows `text` as it is, cut if it would fill the
/// screen.
[[nodiscard]] QString plainToolTip(const QString& text);

/// For the text of a menu item, tab or button, where "&" would mark a shortcut.
[[nodiscard]] QString withoutMnemonics(QString text);

/// Opens a plain-text warning box over `parent`'s window, and returns at once.
void showFailure(QWidget* parent, const QString& title, const QString& message);

} // namespace netlens::ui
