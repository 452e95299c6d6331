#pragma once

#include "ui/document/loading.h"
#include "ui/window/preferences.h"

#include <QMainWindow>
#include <QTimer>

class QStackedLayout;

namespace netlens::ui {

class Banner;
class DocumentTab;
class GraphView;
class Tab;
class ViewCommands;
class WelcomePage;
class Workspace;
enum class ExportFormat : std::uint8_t;

/// The window: tabs of open files among the docks, or the welcome page.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `formats` outlives the application. The preferences are written when a file has opened and on closing.
    explicit MainWindow(const FormatRegistry& formats, Preferences preferences = {});
    ~MainWindow() override;

    /// Opens a tab for the file, or turns to the one that it has. If the file is refused, the tab goes again.
    void open(const QString& path);
    void open(std::shared_ptr<Loading> loading);
    /// The same for a path that need not be UTF-8.
    void openPath(const std::string& path);
    /// Opens a tab that compares two files. If either is refused, the tab goes again.
    void compareFiles(const ModelFile& first, const ModelFile& second);
    void closeTab(Tab* tab);

    /// Both may be null.
    [[nodiscard]] Tab* currentTab() const;
    [[nodiscard]] GraphView* currentView() const;
    /// The tabs that show one file, from left to right.
    [[nodiscard]] std::vector<DocumentTab*> documents() const;
    /// Whether any tab is still being read or laid out.
    [[nodiscard]] bool busy() const;

Q_SIGNALS:
    void refused(const std::string& path, const QString& cause);

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // main_window.cpp
    void arrangeParts();
    /// Takes the tab over, and turns to it. `description` is its tooltip.
    void addTab(Tab* tab, const QString& description);
    /// May be null.
    [[nodiscard]] DocumentTab* tabOfFile(const std::string& path) const;
    void followCurrentTab();
    void showWelcome();
    void showProblem(const QString& message);
    void savePreferences();

    // menus.cpp
    void makeMenus();
    void fillFileMenu(QMenu* menu, QToolBar* bar);
    void fillWindowMenu(QMenu* menu, QToolBar* bar);
    void fillHelpMenu(QMenu* menu);
    void openSample();
    void listRecentFiles();
    void showContextMenu(QPoint position);
    void browse();
    void compareWith();
    void exportAs(ExportFormat format);

    const FormatRegistry& m_formats;
    Preferences m_preferences;
    QTimer m_saveTimer;

    Banner* m_problems;
    QStackedLayout* m_pages = nullptr;
    WelcomePage* m_welcome = nullptr; ///< made when first needed
    Workspace* m_workspace;
    QTabWidget* m_tabs;
    ViewCommands* m_commands;
    QMenu* m_recentMenu = nullptr;
    QAction* m_export = nullptr;
    QList<QAction*> m_needTab; ///< enabled only while a tab is open
};

} // namespace netlens::ui
