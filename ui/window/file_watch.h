#pragma once

#include "core/system/native_file.h"
#include "ui/common/background_task.h"

namespace netlens::ui {

/// Says when a file has changed and come to rest. It polls, off the GUI thread: the system's notifications miss what a
/// training job on another machine writes to a shared disk, and a symbolic link that is pointed elsewhere.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(std::string path);

    /// From now on, reports each version but this one, once.
    void watchFrom(FileStamp known);

Q_SIGNALS:
    void settled();

private:
    void look();

    std::string m_path;
    FileStamp m_known;
    FileStamp m_lastSeen;
    QTimer m_timer;
    BackgroundTask m_task;
};

} // namespace netlens::ui
