#pragma once

class QMenu;

namespace netlens::ui {

class MainWindow;
class Preferences;

/// Adds the submenu that chooses the window's language. Open models hold translated text, so a choice takes a restart,
/// which the menu offers.
void addLanguageMenu(QMenu* parent, MainWindow& window, Preferences& preferences);

} // namespace netlens::ui
