#pragma once

#include <QString>

class QWidget;

namespace netlens::ui {

/// Opens a window in which a long text can be read, selected and searched, and returns at once.
void showTextWindow(QWidget* parent, const QString& title, const QString& text);

} // namespace netlens::ui
