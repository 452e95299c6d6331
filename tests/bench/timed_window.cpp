#include "tests/bench/timed_window.h"

#include "ui/canvas/graph_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFileDialog>
#include <QLineEdit>

namespace netlens::ui {

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

void printTime(std::string_view what, double milliseconds) {
    fmt::print("{}\t{:.1f}\n", what, milliseconds);
}

TimedWindow::TimedWindow() : MainWindow(allFormats()) {
    // Wakes the event loop, so that waiting for a worker thread is no part of a turn.
    m_heartbeat.start(1);
    show();
    settle();
}

void TimedWindow::waitUntil(const std::function<bool()>& done) {
    do {
        const double turn = millisecondsOf([] { QApplication::processEvents(QEventLoop::WaitForMoreEvents); });
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        m_longestTurn = std::max(m_longestTurn, turn);
    } while (!done());
}

void TimedWindow::settle() {
    waitUntil([&] { return !busy() && !BackgroundTask::anyRunning(); });
    m_longestTurn = std::max(m_longestTurn, millisecondsOf([] { QApplication::processEvents(); }));
}

double TimedWindow::timeOf(const std::function<void()>& action) {
    return millisecondsOf([&] {
        m_longestTurn = std::max(m_longestTurn, millisecondsOf(action));
        settle();
    });
}

void TimedWindow::showDock(const char* id) const {
    auto* dock = findChild<QDockWidget*>(QLatin1String(id));
    dock->show();
    dock->raise();
}

void TimedWindow::choose(const char* id) const {
    findChild<QAction*>(QLatin1String(id))->trigger();
}

QDialog& TimedWindow::nameFile(const QString& path) const {
    QFileDialog* chooser = findChildren<QFileDialog*>().last();
    chooser->findChild<QLineEdit*>(QStringLiteral("fileNameEdit"))->setText(path);
    return *chooser;
}

ElementId TimedWindow::middleBox() const {
    const Hierarchy& hierarchy = *currentView()->diagram()->hierarchy;
    ElementId id = hierarchy.elements.size() / 2;
    while (hierarchy.elements[id].isGroup()) ++id;
    return id;
}

} // namespace netlens::ui
