#include "app/diagram_options.h"
#include "app/formats.h"
#include "app/qt_messages.h"
#include "app/verbs.h"
#include "core/layout/graphviz/pool.h"
#include "ui/canvas/graph_view.h"
#include "ui/common/language.h"
#include "ui/window/desktop_files.h"
#include "ui/window/document_tab.h"
#include "ui/window/main_window.h"
#include "ui/window/screenshot.h"

#include <QApplication>
#include <QTimer>
#include <QWindow>

namespace netlens {
namespace {

/// How long the window is held back so that its first picture can have the diagram in it.
constexpr std::chrono::milliseconds kLongestWaitForDiagram(250);

/// Exits without running destructors: freeing a large model takes long, and so may waiting for a load to notice that it
/// is cancelled.
[[noreturn]] void exitAtOnce(int status) {
    GraphvizPool::shared().stop();
    std::_Exit(status);
}

void processEventsWhile(const std::function<bool()>& condition) {
    while (condition()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

/// Once every file has opened, complains of a pick that none of them offers. If that is `fatal`, it is wrong usage.
void checkPicks(ui::MainWindow& window, const std::vector<std::string>& picks, bool fatal) {
    const auto check = [&window, picks, fatal] {
        std::vector<std::shared_ptr<const Model>> models;
        for (const ui::DocumentTab* tab : window.documents()) {
            models.push_back(tab->view()->document().model());
            if (models.back() == nullptr) return;
        }
        const std::optional<std::string> complaint = describeUnusedPick(picks, models);
        if (!complaint) return;
        printDiagnostic({}, *complaint);
        if (fatal) exitAtOnce(kUsageStatus);
    };
    for (const ui::DocumentTab* tab : window.documents()) QObject::connect(tab, &ui::DocumentTab::opened, check);
}

void showWhenReady(ui::MainWindow& window) {
    QTimer deadline;
    deadline.setSingleShot(true);
    deadline.start(kLongestWaitForDiagram);
    // Polishing and creating the native window take time, so they are done while the file loads.
    window.ensurePolished();
    window.winId();
    processEventsWhile([&] { return window.busy() && deadline.isActive(); });
    window.show();
}

[[noreturn]] void takeScreenshot(ui::MainWindow& window, const std::string& path) {
    QObject::connect(&window, &ui::MainWindow::refused, [](const std::string& file, const QString& cause) {
        printDiagnostic(file, cause.toStdString());
        exitAtOnce(1);
    });
    showWhenReady(window);
    // The panels work out some of their figures in the background too.
    processEventsWhile([&] {
        return window.isVisible() && (ui::BackgroundTask::anyRunning() || !window.windowHandle()->isExposed());
    });
    QApplication::processEvents();
    if (!window.isVisible()) exitAtOnce(1);
    ui::saveScreenshot(window, path);
    exitAtOnce(0);
}

int runUntilClosed(ui::MainWindow& window) {
    ui::DesktopFiles desktopFiles(window);
    showWhenReady(window);
    // The mailbox is opened a little later, so that it does not delay the first picture.
    constexpr std::chrono::milliseconds kTimeToPaint(50);
    QTimer::singleShot(kTimeToPaint, &desktopFiles, [&] { desktopFiles.openMailbox(ui::mailboxFolder()); });
    return QApplication::exec();
}

} // namespace

int runWindow(Command& command) {
    addExpandOption(command);
    addViewOption(command);
    command.addOption("screenshot", Text::tr("Save the window as .png or .bmp once the graph is painted, and exit."),
                      "OUT");
    command.addOption("reuse-window", Text::tr("Open the files in the netlens that is running, if there is one."));
    const std::vector<std::string> paths = command.parse(0, SIZE_MAX);
    const Expansion expansion = requestedExpansion(command);
    const std::optional<bool> simpleView = requestedSimpleView(command);
    const std::optional<std::string> screenshot = command.value("screenshot");
    if (screenshot && !ui::isScreenshotPath(*screenshot))
        throw UsageError(Text::tr("--screenshot takes a name that ends in .png or .bmp."));
    const std::vector<std::string> picks = command.values("pick");
    const bool reuse = command.has("reuse-window") && !paths.empty() && !screenshot && !command.has("expand") &&
                       !simpleView && picks.empty();
    if (reuse && ui::handOver(ui::mailboxFolder(), paths)) return 0;
    ui::Preferences preferences = screenshot ? ui::Preferences() : ui::Preferences::read();
    if (simpleView) preferences.overrideView(*simpleView);
    if (!preferences.language.isEmpty()) ui::useLanguage(preferences.language);

    // The files are read while Qt starts, and laid out while the window is built.
    std::vector<std::shared_ptr<ui::Loading>> loadings;
    loadings.reserve(paths.size());
    std::promise<void> started;
    const std::shared_future<void> fontsReady = started.get_future();
    for (const std::string& path : paths)
        loadings.push_back(std::make_shared<ui::Loading>(allFormats(), ui::ModelFile{path, picks},
                                                         preferences.diagramRequest(expansion), fontsReady));

    // Qt aborts if it finds no display, after several lines that do not say so plainly.
    silenceQt(Text::tr("There is no display to open a window on. The commands in “netlens --help” need none."));
    std::array<char*, 2> arguments{const_cast<char*>("netlens")};
    int count = 1;
    const QApplication application(count, arguments.data());
    qInstallMessageHandler(nullptr);
    if (screenshot) silenceQt();
    QApplication::setApplicationVersion(QStringLiteral(NETLENS_VERSION));
    QApplication::setDesktopFileName(QStringLiteral("netlens"));
    started.set_value();
    ui::translateWidgets();
    ui::installStyle();

    ui::MainWindow window(allFormats(), std::move(preferences));
    for (std::shared_ptr<ui::Loading>& loading : loadings) window.open(std::move(loading));
    checkPicks(window, picks, screenshot.has_value());
    if (screenshot) takeScreenshot(window, *screenshot);
    exitAtOnce(runUntilClosed(window));
}

} // namespace netlens
