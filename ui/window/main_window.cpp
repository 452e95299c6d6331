#include "ui/window/main_window.h"

#include "ui/common/plain_text.h"
#include "ui/window/banner.h"
#include "ui/window/comparison_tab.h"
#include "ui/window/document_tab.h"
#include "ui/window/file_dialog.h"
#include "ui/window/icons.h"
#include "ui/window/view_commands.h"
#include "ui/window/welcome_page.h"
#include "ui/window/workspace.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QStackedLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace netlens::ui {
namespace {

constexpr QSize kFirstSize(1400, 900);
constexpr int kWidestTabTitle = 420;
constexpr qsizetype kMostProblemsShown = 5;

/// QTabWidget sizes its pages only after it has shown them, but a view chooses its first place when it is shown.
class EagerTabWidget : public QTabWidget {
protected:
    void resizeEvent(QResizeEvent* event) override {
        QTabWidget::resizeEvent(event);
        if (!isVisible()) findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly)->resize(size());
    }
};

QStringList localFilesIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) paths.append(url.toLocalFile());
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(const FormatRegistry& formats, Preferences preferences)
    : m_formats(formats), m_preferences(std::move(preferences)), m_problems(new Banner(Banner::Tone::Problem)),
      m_workspace(new Workspace), m_tabs(new EagerTabWidget), m_commands(new ViewCommands(m_preferences, this)) {
    applyScheme(m_preferences.scheme);
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    arrangeParts();
    makeMenus();
    // Some of the screen is left for the window's frame, whose size is not known yet.
    constexpr double kMostOfScreen = 0.92;
    if (!restoreGeometry(m_preferences.geometry))
        resize(kFirstSize.boundedTo(screen()->availableSize() * kMostOfScreen));
    m_workspace->restoreState(m_preferences.docks);
    m_workspace->setLocked(m_preferences.panelsLocked);
    followCurrentTab();

    // The settings are written a moment later, so that the disk does not delay a file's first picture.
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(1000);
    connect(&m_saveTimer, &QTimer::timeout, this, &MainWindow::savePreferences);
    connect(m_commands, &ViewCommands::failed, this, &MainWindow::showProblem);
}

MainWindow::~MainWindow() {
    // The tabs are destroyed after this object's members, and would signal it then.
    m_tabs->disconnect(this);
    delete m_commands;
}

void MainWindow::arrangeParts() {
    m_tabs->setObjectName("tabs");
    m_tabs->setDocumentMode(true);
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    m_tabs->setTabBarAutoHide(true);
    m_tabs->setElideMode(Qt::ElideNone);
    m_tabs->tabBar()->setAccessibleName(tr("Open files"));
    m_tabs->tabBar()->setSelectionBehaviorOnRemove(QTabBar::SelectPreviousTab);
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::followCurrentTab);
    connect(m_tabs, &QTabWidget::tabCloseRequested, this,
            [this](int index) { closeTab(static_cast<Tab*>(m_tabs->widget(index))); });
    m_workspace->setCentralWidget(m_tabs);

    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_problems);
    m_pages = new QStackedLayout(layout);
    layout->setStretchFactor(m_pages, 1);
    m_pages->addWidget(m_workspace);
}

void MainWindow::open(const QString& path) {
    openPath(toPath(path));
}

DocumentTab* MainWindow::tabOfFile(const std::string& path) const {
    for (DocumentTab* tab : documents()) {
        if (absolutePathOf(tab->path()) == absolutePathOf(path)) return tab;
    }
    return nullptr;
}

void MainWindow::openPath(const std::string& path) {
    if (DocumentTab* tab = tabOfFile(path)) return m_tabs->setCurrentWidget(tab);
    open(std::make_shared<Loading>(m_formats, ModelFile{path}, m_preferences.diagramRequest()));
}

void MainWindow::open(std::shared_ptr<Loading> loading) {
    // Errors stay while other files are loading, so that all of one drop or command line are seen together.
    if (!busy()) m_problems->setText({});
    auto* tab = new DocumentTab(m_formats, std::move(loading));
    connect(tab, &DocumentTab::opened, this, [this, tab] {
        const std::string path = absolutePathOf(tab->path());
        const QString text = fromPath(path);
        // Recent files are stored as text, so a path that is not valid text could not be opened from the list.
        if (toPath(text) != path) return;
        m_preferences.addRecentFile(text);
        listRecentFiles();
        m_saveTimer.start();
    });
    connect(tab, &DocumentTab::refused, this, [this, tab](const QString& cause) {
        showProblem(tr("%1 cannot be opened. %2").arg(tab->title(), cause));
        Q_EMIT refused(tab->path(), cause);
        closeTab(tab);
    });
    connect(tab, &DocumentTab::abandoned, this, [this, tab] { closeTab(tab); });
    addTab(tab, toQString(tab->path()));
}

void MainWindow::compareFiles(const ModelFile& first, const ModelFile& second) {
    auto* tab = new ComparisonTab(m_formats, m_preferences, {first, second});
    connect(tab, &ComparisonTab::abandoned, this, [this, tab](const QString& message) {
        if (!message.isEmpty()) showProblem(message);
        closeTab(tab);
    });
    addTab(tab, toQString(first.path) + u'\n' + toQString(second.path));
}

void MainWindow::addTab(Tab* tab, const QString& description) {
    connect(tab, &Tab::viewChanged, this, &MainWindow::followCurrentTab);
    tab->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tab, &QWidget::customContextMenuRequested, this,
            [this, tab](QPoint position) { showContextMenu(tab->mapToGlobal(position)); });
    const QString title = fontMetrics().elidedText(tab->title(), Qt::ElideMiddle, kWidestTabTitle);
    m_tabs->setCurrentIndex(m_tabs->addTab(tab, withoutMnemonics(title)));
    m_tabs->setTabToolTip(m_tabs->indexOf(tab), plainToolTip(description));
    tab->setFocus();
}

void MainWindow::closeTab(Tab* tab) {
    tab->disconnect(this);
    m_tabs->removeTab(m_tabs->indexOf(tab));
    tab->deleteLater();
}

Tab* MainWindow::currentTab() const {
    return static_cast<Tab*>(m_tabs->currentWidget());
}

GraphView* MainWindow::currentView() const {
    return currentTab() == nullptr ? nullptr : currentTab()->view();
}

std::vector<DocumentTab*> MainWindow::documents() const {
    std::vector<DocumentTab*> tabs;
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (auto* tab = qobject_cast<DocumentTab*>(m_tabs->widget(index))) tabs.push_back(tab);
    }
    return tabs;
}

bool MainWindow::busy() const {
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (static_cast<Tab*>(m_tabs->widget(index))->busy()) return true;
    }
    return false;
}

void MainWindow::followCurrentTab() {
    const Tab* tab = currentTab();
    m_commands->setView(currentView());
    m_workspace->setView(currentView());
    for (QAction* action : m_needTab) action->setEnabled(tab != nullptr);
    // "[*]" in a title is Qt's place for the mark of unsaved changes, unless doubled.
    setWindowTitle(tab == nullptr ? QStringLiteral("netlens")
                                  : tab->title().replace(QStringLiteral("[*]"), QStringLiteral("[*][*]")) +
                                        QStringLiteral(" – netlens"));
    if (tab != nullptr) {
        m_pages->setCurrentWidget(m_workspace);
    } else if (isVisible()) {
        showWelcome();
    }
}

void MainWindow::showWelcome() {
    if (m_welcome == nullptr) {
        m_welcome = new WelcomePage(formatNames(m_formats));
        m_pages->addWidget(m_welcome);
        connect(m_welcome, &WelcomePage::browseRequested, this, &MainWindow::browse);
        connect(m_welcome, &WelcomePage::sampleRequested, this, &MainWindow::openSample);
        connect(m_welcome, &WelcomePage::fileChosen, this, qOverload<const QString&>(&MainWindow::open));
    }
    m_welcome->setRecentFiles(m_preferences.recentFiles);
    m_pages->setCurrentWidget(m_welcome);
    m_welcome->setFocus();
}

void MainWindow::showProblem(const QString& message) {
    QStringList lines = m_problems->text().split(u'\n', Qt::SkipEmptyParts);
    lines.removeAll(message);
    lines.append(message);
    m_problems->setText(lines.last(std::min(lines.size(), kMostProblemsShown)).join(u'\n'));
}

void MainWindow::savePreferences() {
    m_preferences.geometry = saveGeometry();
    m_preferences.docks = m_workspace->saveState();
    m_preferences.write();
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange) applyScheme(m_preferences.scheme);
    return QMainWindow::event(event);
}

void MainWindow::showEvent(QShowEvent* /*event*/) {
    if (currentTab() == nullptr) showWelcome();
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    // The next window starts with nothing selected.
    m_workspace->raiseModelOverSelection();
    savePreferences();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (localFilesIn(*event->mimeData()).isEmpty()) return;
    // A file manager deletes the file if a move is accepted.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (m_welcome != nullptr) m_welcome->setDropping(true);
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    if (m_welcome != nullptr) m_welcome->setDropping(false);
}

void MainWindow::dropEvent(QDropEvent* event) {
    dragLeaveEvent(nullptr);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    for (const QString& path : localFilesIn(*event->mimeData())) open(path);
}

} // namespace netlens::ui
