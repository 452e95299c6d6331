// The part of MainWindow that makes its menus and toolbar.

#include "ui/common/plain_text.h"
#include "ui/window/bundled_files.h"
#include "ui/window/command_palette.h"
#include "ui/window/document_tab.h"
#include "ui/window/export_dialog.h"
#include "ui/window/file_dialog.h"
#include "ui/window/help.h"
#include "ui/window/language_menu.h"
#include "ui/window/main_window.h"
#include "ui/window/save_selection.h"
#include "ui/window/view_commands.h"
#include "ui/window/welcome_page.h"
#include "ui/window/workspace.h"

#include <QFileInfo>
#include <QMenuBar>
#include <QToolBar>

namespace netlens::ui {

void MainWindow::makeMenus() {
    QToolBar* bar = m_workspace->addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);

    fillFileMenu(menuBar()->addMenu(tr("&File")), bar);
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    m_commands->fillEditMenu(edit);
    edit->addSeparator();
    m_workspace->fillSearchMenu(edit, bar, *m_commands);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    m_commands->fillViewMenu(view);
    addLanguageMenu(view, *this, m_preferences);
    QMenu* graph = menuBar()->addMenu(tr("&Graph"));
    m_commands->fillGraphMenu(graph);
    graph->addSeparator();
    m_workspace->fillAnalysisMenu(graph, *m_commands);
    m_commands->fillToolBar(bar);
    fillWindowMenu(menuBar()->addMenu(tr("&Window")), bar);

    fillHelpMenu(menuBar()->addMenu(tr("&Help")));
}

void MainWindow::fillHelpMenu(QMenu* menu) {
    addCommand(menu, {"manual", tr("&Manual"), {Qt::SHIFT | Qt::Key_F1}},
               [this] { showManual(this, QStringLiteral("guide.md")); });
    addCommand(menu, {"searchSyntax", tr("&Search Syntax")}, [this] { showManual(this, QStringLiteral("search.md")); });
    addCommand(menu, {"shortcuts", tr("&Keyboard Shortcuts"), {Qt::Key_F1}},
               [this] { showShortcuts(this, *menuBar()); });
    addCommand(menu, {"commands", tr("&Find a Command…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_P}},
               [this] { (new CommandPalette(*menuBar(), this))->open(); });
    menu->addSeparator();
    addCommand(menu, {"sample", tr("&Open the Sample")}, [this] { openSample(); });
    addCommand(menu, {"about", tr("&About netlens")}, [this] { showAbout(this); });
}

void MainWindow::openSample() {
    const QString path = unpackSample();
    if (path.isEmpty()) return showProblem(tr("The sample cannot be written to the cache folder."));
    open(path);
}

void MainWindow::fillFileMenu(QMenu* menu, QToolBar* bar) {
    bar->addAction(addCommand(menu, {"open", tr("&Open…"), {Qt::CTRL | Qt::Key_O}, "open"}, [this] { browse(); }));
    addCommand(menu, {"openFolder", tr("Open &Folder…")}, [this] {
        askForModelFolder(this, tr("Open Model"), QFileInfo(m_preferences.recentFiles.value(0)).path(),
                          [this](const QString& path) { open(path); });
    });
    m_recentMenu = menu->addMenu(tr("Open &Recent"));
    listRecentFiles();
    m_commands->add(menu, {"reload", tr("Re&load"), {Qt::Key_F5, Qt::CTRL | Qt::Key_R}},
                    [this] { currentTab()->reload(); });
    m_commands->add(menu, {"compare", tr("Compare &With…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_D}},
                    [this] { compareWith(); });
    menu->addSeparator();
    m_export = m_commands->add(menu, {"export", tr("&Export…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, "export"},
                               [this] { exportAs(ExportFormat::Png); });
    bar->addAction(m_export);
    m_commands->add(menu, {"exportSvg", tr("Export as &SVG…"), {Qt::CTRL | Qt::ALT | Qt::Key_E}},
                    [this] { exportAs(ExportFormat::Svg); });
    m_commands->add(menu, {"saveSelection", tr("Save Selection &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_X}}, [this] {
        saveSelectionAs(currentView()->document(), this, [this](const QString& message) { showProblem(message); });
    });
    menu->addSeparator();
    m_needTab.append(
        addCommand(menu, {"close", tr("&Close"), {Qt::CTRL | Qt::Key_W}}, [this] { closeTab(currentTab()); }));
    addCommand(menu, {"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}}, [this] { close(); });
}

void MainWindow::fillWindowMenu(QMenu* menu, QToolBar* bar) {
    const auto turn = [this](int step) {
        m_tabs->setCurrentIndex((m_tabs->currentIndex() + m_tabs->count() + step) % m_tabs->count());
    };
    m_needTab.append({
        addCommand(menu, {"nextTab", tr("&Next Tab"), {Qt::CTRL | Qt::Key_PageDown, Qt::CTRL | Qt::Key_Tab}},
                   [turn] { turn(1); }),
        addCommand(
            menu, {"previousTab", tr("&Previous Tab"), {Qt::CTRL | Qt::Key_PageUp, Qt::CTRL | Qt::SHIFT | Qt::Key_Tab}},
            [turn] { turn(-1); }),
        addCommand(menu, {"focusGraph", tr("Go to the &Graph"), {Qt::Key_F6}}, [this] { currentTab()->setFocus(); }),
    });
    menu->addSeparator();
    m_workspace->fillPanelsMenu(menu, bar, *m_commands);
    addSwitch(menu, {"lockPanels", tr("&Lock Panels")}, m_preferences.panelsLocked, [this](bool locked) {
        m_preferences.panelsLocked = locked;
        m_workspace->setLocked(locked);
    });
    addCommand(menu, {"resetPanels", tr("&Reset Panels")}, [this] {
        m_workspace->resetLayout();
        m_workspace->setLocked(m_preferences.panelsLocked);
    });
    addCommand(menu, {"fullScreen", tr("&Full Screen"), {Qt::Key_F11}},
               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void MainWindow::listRecentFiles() {
    // The actions are deleted later, because one of them may have led to this call.
    for (QAction* old : m_recentMenu->actions()) {
        m_recentMenu->removeAction(old);
        old->deleteLater();
    }
    int key = Qt::Key_1;
    for (const QString& path : m_preferences.recentFiles) {
        addCommand(m_recentMenu, {"recent", withoutMnemonics(toQString(toPath(path))), {Qt::CTRL | Qt::Key(key++)}},
                   [this, path] { open(path); });
    }
    m_recentMenu->addSeparator();
    addCommand(m_recentMenu, {"clearRecent", tr("&Clear the List")}, [this] {
        m_preferences.recentFiles.clear();
        savePreferences();
        listRecentFiles();
        if (m_welcome != nullptr) m_welcome->setRecentFiles({});
    });
    m_recentMenu->setEnabled(!m_preferences.recentFiles.isEmpty());
}

void MainWindow::showContextMenu(QPoint position) {
    auto* menu = new QMenu(this);
    menu->setObjectName("contextMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QList<QAction*> actions = m_commands->contextActions() << m_export;
    for (QAction* action : actions) {
        if (action == nullptr) {
            menu->addSeparator();
        } else {
            menu->addAction(action);
        }
    }
    menu->popup(position);
}

void MainWindow::browse() {
    askForModels(this, tr("Open Model"), m_formats, QFileInfo(m_preferences.recentFiles.value(0)).path(),
                 [this](const QString& path) { open(path); });
}

/// If the second file is open in a tab, it keeps that tab's picks. Else it gets those of the first, as two versions of
/// one archive hold the same names.
void MainWindow::compareWith() {
    const ModelFile first = currentTab()->file();
    askForModels(this, tr("Compare With"), m_formats, QFileInfo(fromPath(first.path)).path(),
                 [this, first](const QString& second) {
                     const DocumentTab* tab = tabOfFile(toPath(second));
                     compareFiles(first, {toPath(second), tab != nullptr ? tab->file().picks : first.picks});
                 });
}

void MainWindow::exportAs(ExportFormat format) {
    auto* dialog = new ExportDialog(*currentView(), QFileInfo(currentTab()->title()).completeBaseName(), this);
    dialog->chooseFormat(format);
    dialog->open();
}

} // namespace netlens::ui
