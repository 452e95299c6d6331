// Drives the real window on one file, unfolded, and prints "what<TAB>milliseconds" for each thing that a user does.

#include "tests/bench/timed_window.h"
#include "ui/canvas/graph_view.h"
#include "ui/panels/infer_shapes_dialog.h"
#include "ui/panels/search_panel.h"
#include "ui/tensor/weights_table.h"
#include "ui/window/appearance.h"
#include "ui/window/desktop_files.h"
#include "ui/window/export_dialog.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QElapsedTimer>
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
    explicit WindowTiming(std::string path) : m_path(std::move(path)) {}

    void run() {
        m_window.time("open", [&] {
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
        timePanels(m_window);
        timeOptions();
        m_window.time("close the tab", [&] { m_window.closeTab(m_window.currentTab()); });
        timeDoubleClick();
        m_window.time("compare with itself", [&] { m_window.compareFiles({m_path}, {m_path}); });
        QElapsedTimer freeing;
        freeing.start();
        m_window.waitUntil([&] { return freeing.elapsed() > 1000; });
        printTime("longest turn of the GUI thread", m_window.longestTurn());
    }

private:
    /// At each halving of the zoom, from 400% until everything fits; the figure is the worst level's.
    void timeFrames() {
        constexpr int kFrames = 40;
        const QRectF all = m_view->content();
        const auto percentile95 = [&](const std::function<void(int)>& move) {
            std::vector<double> times(kFrames);
            for (int frame = 0; frame < kFrames; ++frame) times[frame] = m_window.timeOf([&] { move(frame); });
            std::ranges::sort(times);
            return times[kFrames * 95 / 100 - 1];
        };
        m_view->fit();
        const double least = m_view->zoom();
        double pan = 0;
        double zoom = 0;
        for (int level = 2; std::ldexp(1.0, level) > least / 2; --level) {
            const double scale = std::ldexp(1.0, level);
            m_view->hold(m_view->rectOf(m_window.middleBox()).center(), m_view->viewMiddle(), scale);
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

    void timeFolding() {
        const ElementId group = m_view->diagram()->hierarchy->elements[m_window.middleBox()].parent;
        m_window.time("select a node", [&] { m_view->document().goTo({m_window.middleBox()}); });
        m_window.time("close a group", [&] { m_view->document().setOpen(group, false); });
        m_window.time("open a group", [&] { m_view->document().setOpen(group, true); });
        m_window.time("fold all", [&] { m_view->document().expand(0); });
        m_window.time("unfold all", [&] { m_view->document().expand(kExpandAll); });
        m_window.time("trace", [&] { m_view->setTracing(true); });
        m_view->setTracing(false);
    }

    void timeSearch() {
        m_window.showDock("search");
        m_window.waitUntil([&] { return m_window.findChild<SearchPanel*>() != nullptr; });
        auto* panel = m_window.findChild<SearchPanel*>();
        auto* edit = panel->findChild<QLineEdit*>();
        bool answered = false;
        const QObject scope;
        QObject::connect(panel, &SearchPanel::answered, &scope, [&] { answered = true; });
        std::vector<double> times;
        for (const char key : std::string_view("layers.17 op:linear")) {
            answered = false;
            times.push_back(millisecondsOf([&] {
                QTest::keyClick(edit, key);
                m_window.waitUntil([&] { return answered; });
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
            QDialog& chooser = m_window.nameFile(path);
            printTime(fmt::format("export .{}", ending), millisecondsOf([&] {
                          chooser.accept();
                          m_window.waitUntil([&] { return dialog == nullptr; });
                      }));
        }
    }

    void timeAnalyses() {
        m_window.time("the Weights panel", [&] { m_window.showDock("weightsTable"); });
        auto* weights = m_window.findChild<WeightsTable*>();
        printTime("check all weights", millisecondsOf([&] {
                      weights->checkAll();
                      m_window.waitUntil([&] { return !weights->busy(); });
                  }));
        const std::shared_ptr<const Model> loaded = m_view->document().model();
        InferShapesDialog dialog(&m_view->document(), &m_window);
        printTime("infer shapes", millisecondsOf([&] {
                      dialog.infer();
                      m_window.waitUntil([&] { return m_view->document().model() != loaded; });
                  }));
    }

    void timeOptions() {
        m_window.time("left to right",
                      [&] { m_view->document().setDiagramStyle({.direction = Direction::LeftToRight}); });
        m_window.time("switch the view",
                      [&] { m_view->document().setFilter({!m_view->document().hierarchy()->filter.simple}); });
        m_window.time("show a neighbourhood", [&] {
            m_view->document().setFilter(
                {.only = neighbourhoodOf(*m_view->diagram()->hierarchy, m_window.middleBox(), 2)});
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
                      m_window.waitUntil([&] { return m_window.currentTab() != nullptr || deadline.hasExpired(); });
                      if (m_window.currentTab() == nullptr) throw Error("the file was not handed over");
                      m_window.settle();
                  }));
        process.waitForFinished();
        m_window.closeTab(m_window.currentTab());
        m_window.time("the same overview, from the window's menu", [&] { m_window.openPath(m_path); });
        m_window.closeTab(m_window.currentTab());
    }

    std::string m_path;
    TimedWindow m_window;
    GraphView* m_view = nullptr;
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
