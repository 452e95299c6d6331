#include "ui/document/file_watch.h"

namespace netlens::ui {

FileWatch::FileWatch(std::string path) : m_path(std::move(path)) {
    m_timer.setInterval(std::chrono::milliseconds(400));
    connect(&m_timer, &QTimer::timeout, this, &FileWatch::poll);
}

void FileWatch::watchFrom(FileStamp known) {
    m_known = known;
    m_timer.start();
}

void FileWatch::poll() {
    if (m_task.running()) return;
    m_task.start([path = m_path](Progress&) { return FileStamp::of(path); },
                 [this](FileStamp now) {
                     const bool atRest = now == m_lastSeen;
                     m_lastSeen = now;
                     if (!atRest || now.kind == FileStamp::Kind::Missing || now == m_known) return;
                     m_known = now;
                     Q_EMIT settled();
                 },
                 [](const QString&) {});
}

} // namespace netlens::ui
