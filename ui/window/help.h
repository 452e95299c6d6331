#pragma once

class QMenuBar;
class QString;
class QWidget;

// Dialogs that are only read. Each opens over `parent` and returns at once.
namespace netlens::ui {

/// Plain text of any length, which can be selected and copied.
void showText(QWidget* parent, const QString& title, const QString& text);

/// The keys of every command in the menus, and those of the canvas.
void showShortcuts(QWidget* parent, const QMenuBar& menus);

/// A page of docs/, such as "guide.md". The window can be used while it is open.
void showManual(QWidget* parent, const QString& page);

void showAbout(QWidget* parent);

} // namespace netlens::ui
