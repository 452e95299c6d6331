#pragma once

#include "app/formats.h"
#include "ui/window/main_window.h"

#include <QDockWidget>

namespace netlens::ui {

[[nodiscard]] double millisecondsOf(const std::function<void()>& work);
/// Prints "what<TAB>milliseconds".
void printTime(std::string_view what, double milliseconds);

/// The real window, with a clock on its actions and on each turn of its event loop.
class TimedWindow : public MainWindow {
public:
    /// Shows the window.
    TimedWindow();

    void waitUntil(const std::function<bool()>& done);
    /// Until the diagram and the panels are worked out and painted.
    void settle();
    /// The milliseconds of the action and of `settle`.
    double timeOf(const std::function<void()>& action);
    void time(std::string_view what, const std::function<void()>& action) { printTime(what, timeOf(action)); }
    [[nodiscard]] double longestTurn() const { return m_longestTurn; }

    /// Brings the dock with this object name to the front.
    void showDock(const char* id) const;
    /// Runs the command with this object name.
    void choose(const char* id) const;
    /// Names a file in the open file dialog, which the caller accepts.
    [[nodiscard]] QDialog& nameFile(const QString& path) const;
    /// A box of the current diagram that is about halfway through it.
    [[nodiscard]] std::uint32_t middleBox() const;

private:
    QTimer m_heartbeat;
    double m_longestTurn = 0;
};

/// Times the panels and commands that answer questions about the open model.
void timePanels(TimedWindow& window);

} // namespace netlens::ui
