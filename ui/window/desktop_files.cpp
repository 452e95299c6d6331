#include "ui/window/desktop_files.h"

#include "ui/common/plain_text.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QFileOpenEvent>

namespace netlens::ui {

DesktopFiles::DesktopFiles(MainWindow& window) : m_window(window) {
    QApplication::instance()->installEventFilter(this);
}

void DesktopFiles::openMailbox(const std::filesystem::path& folder) {
    m_mailbox.emplace(folder, [this](const std::vector<std::string>& paths) { open(paths); });
}

bool DesktopFiles::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::WindowActivate && watched == &m_window && m_mailbox) m_mailbox->markUsed();
    if (event->type() != QEvent::FileOpen) return false;
    open({toPath(static_cast<QFileOpenEvent*>(event)->file())});
    return true;
}

void DesktopFiles::open(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) m_window.openPath(path);
    m_window.setWindowState(m_window.windowState() & ~Qt::WindowMinimized);
    m_window.raise();
    m_window.activateWindow();
}

} // namespace netlens::ui
