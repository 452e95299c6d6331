// Drives the real window on one file, unfolded, and prints "what<TAB>milliseconds" for each thing that a user does.

#include "app/formats.h"
#include "ui/canvas/graph_view.h"
#include "ui/panels/infer_shapes_dialog.h"
#include "ui/panels/search_panel.h"
#include "ui/tensor/weights_table.h"
#include "ui/window/appearance.h"
#include "ui/window/desktop_files.h"
#include "ui/window/export_dialog.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QElapsedTimer>
#include <QFileDialog>
#include <QLineEdit>
#include <QPointer>
#include <QProcess>
#include <QScreen>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <thread>

namespace netlens::ui {
namespace {

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

void printTime(std::string_view what, double milliseconds) {
    fmt::print("{}\t{:.1f}\n", what, milliseconds);
}

/// Starts the program as a file manager does.
void doubleClick(QProcess& process, const std::string& path) {
    process.start(QApplication::applicationDirPath() + QStringLiteral("/netlens"),
                  {QStringLiteral("--reuse-window"), QString::fromStdString(path)});
}

/// Until the screen changes, so it must be an empty one. A large model's first picture shows its progress.
void timeFirstDoubleClick(const std::string& path) {
    const auto corner = [] { return QApplication::primaryScreen()->grabWindow(0, 0, 0, 400, 20).toImage(); };
    const QImage empty = corner();
    QProcess process;
    printTime("double click, with no window: the first picture", millisecondsOf([&] {
                  doubleClick(process, path);
                  const QDeadlineTimer deadline(std::chrono::seconds(10));
                  while (corner() == empty) {
                      if (deadline.hasExpired()) throw Error("no window has appeared");
                      std::this_thread::sleep_for(std::chrono::milliseconds(1));
                  }
              }));
    process.kill();
    process.waitForFinished();
}

class WindowTiming {
public:
    explicit WindowTiming(std::string path) : m_path(std::move(path)) {
        // Wakes the event loop, so that waiting for a worker thread is no part of a turn.
        m_heartbeat.start(1);
        m_window.show();
        settle();
    }

    void run() {
        timeOnce("open", [&] {
            m_window.open(
                std::make_shared<Loading>(allFormats(), ModelFile{m_path}, Preferences().diagramRequest(kExpandAll)));
        });
        m_view = m_window.currentView();
        if (m_view == nullptr) throw Error("the file was refused");
        timeFrames();
        timeFolding();
        timeSearch();
        timeExports();
        timeAnalyses();
        timeOptions();
        timeOnce("close the tab", [&] { m_window.closeTab(m_window.currentTab()); });
        timeDoubleClick();
        timeOnce("compare with itself", [&] { m_window.compareFiles({m_path}, {m_path}); });
        QElapsedTimer freeing;
        freeing.start();
        waitUntil([&] { return freeing.elapsed() > 1000; });
        printTime("longest turn of the GUI thread", m_longestTurn);
    }

private:
    void waitUntil(const std::function<bool()>& done) {
        do {
            const double turn = millisecondsOf([] { QApplication::processEvents(QEventLoop::WaitForMoreEvents); });
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            m_longestTurn = std::max(m_longestTurn, turn);
        } while (!done());
    }

    /// Until the result is painted.
    void settle() {
        waitUntil([&] { return !m_window.busy(); });
        m_longestTurn = std::max(m_longestTurn, millisecondsOf([] { QApplication::processEvents(); }));
    }

    double timeOf(const std::function<void()>& action) {
        return millisecondsOf([&] {
            m_longestTurn = std::max(m_longestTurn, millisecondsOf(action));
            settle();
        });
    }

    void timeOnce(std::string_view what, const std::function<void()>& action) { printTime(what, timeOf(action)); }

    /// At each halving of the zoom, from 400% until everything fits; the figure is the worst level's.
    void timeFrames() {
        constexpr int kFrames = 40;
        const QRectF all = m_view->content();
        const auto percentile95 = [&](const std::function<void(int)>& move) {
            std::vector<double> times(kFrames);
            for (int frame = 0; frame < kFrames; ++frame) times[frame] = timeOf([&] { move(frame); });
            std::ranges::sort(times);
            return times[kFrames * 95 / 100 - 1];
        };
        m_view->fit();
        const double least = m_view->zoom();
        double pan = 0;
        double zoom = 0;
        for (int level = 2; std::ldexp(1.0, level) > least / 2; --level) {
            const double scale = std::ldexp(1.0, level);
            m_view->hold(m_view->rectOf(middleBox()).center(), m_view->viewMiddle(), scale);
            QScrollBar* bar = m_view->verticalScrollBar();
            pan = std::max(
                pan, percentile95([&](int frame) { bar->setValue(bar->value() + (frame < kFrames / 2 ? 37 : -37)); }));
            zoom = std::max(
                zoom, percentile95([&](int frame) { m_view->setZoom(scale * std::exp2(-frame / double{kFrames})); }));
        }
        printTime("pan, a frame (95th percentile)", pan);
        printTime("zoom, a frame (95th percentile)", zoom);
        m_view->hold(all.center(), m_view->viewMiddle(), 1);
    }

    [[nodiscard]] ElementId middleBox() const {
        const std::vector<Element>& elements = m_view->diagram()->hierarchy->elements;
        ElementId id = elements.size() / 2;
        while (elements[id].isGroup()) ++id;
        return id;
    }

    void timeFolding() {
        const ElementId group = m_view->diagram()->hierarchy->elements[middleBox()].parent;
        timeOnce("select a node", [&] { m_view->document().goTo({middleBox()}); });
        timeOnce("close a group", [&] { m_view->document().setOpen(group, false); });
        timeOnce("open a group", [&] { m_view->document().setOpen(group, true); });
        timeOnce("fold all", [&] { m_view->document().expand(0); });
        timeOnce("unfold all", [&] { m_view->document().expand(kExpandAll); });
        timeOnce("trace", [&] { m_view->setTracing(true); });
        m_view->setTracing(false);
    }

    template <typename Panel>
    Panel* showPanel() {
        for (QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
            if (m_window.findChild<Panel*>() != nullptr) break;
            timeOf([&] {
                dock->show();
                dock->raise();
            });
        }
        return m_window.findChild<Panel*>();
    }

    void timeSearch() {
        auto* panel = showPanel<SearchPanel>();
        auto* edit = panel->findChild<QLineEdit*>();
        bool answered = false;
        const QObject scope;
        QObject::connect(panel, &SearchPanel::answered, &scope, [&] { answered = true; });
        std::vector<double> times;
        for (const char key : std::string_view("layers.17 op:linear")) {
            answered = false;
            times.push_back(millisecondsOf([&] {
                QTest::keyClick(edit, key);
                waitUntil([&] { return answered; });
            }));
        }
        printTime("search, the first keystroke", times.front());
        printTime("search, the slowest later keystroke", *std::max_element(times.begin() + 1, times.end()));
    }

    /// From naming the file until the dialog closes.
    void timeExports() {
        const QTemporaryDir folder;
        for (const char* ending : {"svg", "png", "pdf", "dot", "json"}) {
            const QString path = folder.filePath(QStringLiteral("a.") + QLatin1String(ending));
            const ExportFormat format = exportFormatOf(path.toStdString()).value();
            const QPointer<ExportDialog> dialog = new ExportDialog(*m_view, {}, &m_window);
            dialog->chooseFormat(format);
            if (format == ExportFormat::Png && m_view->content().height() > 100'000)
                dialog->findChild<QDoubleSpinBox*>()->setValue(0.1);
            dialog->show();
            QTest::keyClick(dialog, Qt::Key_Return);
            QDialog* chooser = m_window.findChildren<QFileDialog*>().last();
            chooser->findChild<QLineEdit*>(QStringLiteral("fileNameEdit"))->setText(path);
            printTime(fmt::format("export .{}", ending), millisecondsOf([&] {
                          chooser->accept();
                          waitUntil([&] { return dialog == nullptr; });
                      }));
        }
    }

    void timeAnalyses() {
        auto* weights = showPanel<WeightsTable>();
        printTime("check all weights", millisecondsOf([&] {
                      weights->checkAll();
                      waitUntil([&] { return !weights->busy(); });
                  }));
        const std::shared_ptr<const Model> loaded = m_view->document().model();
        InferShapesDialog dialog(&m_view->document(), &m_window);
        printTime("infer shapes", millisecondsOf([&] {
                      dialog.infer();
                      waitUntil([&] { return m_view->document().model() != loaded; });
                  }));
    }

    void timeOptions() {
        timeOnce("left to right", [&] { m_view->document().setDiagramStyle({.direction = Direction::LeftToRight}); });
        timeOnce("switch the view",
                 [&] { m_view->document().setFilter({!m_view->document().hierarchy()->filter.simple}); });
        timeOnce("show a neighbourhood", [&] {
            m_view->document().setFilter({.only = neighbourhoodOf(*m_view->diagram()->hierarchy, middleBox(), 2)});
        });
    }

    /// Until the overview is painted.
    void timeDoubleClick() {
        DesktopFiles desktopFiles(m_window);
        desktopFiles.openMailbox(mailboxFolder());
        QProcess process;
        printTime("double click, with a window: the overview", millisecondsOf([&] {
                      doubleClick(process, m_path);
                      const QDeadlineTimer deadline(std::chrono::seconds(10));
                      waitUntil([&] { return m_window.currentTab() != nullptr || deadline.hasExpired(); });
                      if (m_window.currentTab() == nullptr) throw Error("the file was not handed over");
                      settle();
                  }));
        process.waitForFinished();
        m_window.closeTab(m_window.currentTab());
        timeOnce("the same overview, from the window's menu", [&] { m_window.openPath(m_path); });
        m_window.closeTab(m_window.currentTab());
    }

    std::string m_path;
    MainWindow m_window{allFormats()};
    GraphView* m_view = nullptr;
    QTimer m_heartbeat;
    double m_longestTurn = 0;
};

} // namespace
} // namespace netlens::ui

int main(int argc, char** argv) try {
    if (argc != 2) throw netlens::Error("usage: window_timing FILE");
    // No window of the user's must take the double clicks, nor their settings change.
    const QTemporaryDir folder;
    for (const char* variable : {"XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"}) qputenv(variable, folder.path().toLocal8Bit());
    const QApplication application(argc, argv);
    netlens::ui::installStyle();
    netlens::ui::timeFirstDoubleClick(argv[1]);
    netlens::ui::WindowTiming(argv[1]).run();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
