#pragma once

#include "core/system/native_file.h"
#include "ui/base/background_task.h"

namespace netlens::ui {

/// Says when a file has changed and then stayed the same for a moment. It polls, off the GUI thread: the system's
/// notifications miss what a training job on another machine writes to a shared disk, and a symbolic link that is
/// pointed elsewhere.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(std::string path);

    /// Starts watching. Each version of the file other than `known` is reported once.
    void watchFrom(FileStamp known);

Q_SIGNALS:
    void settled();

private:
    void poll();

    std::string m_path;
    FileStamp m_known;
    FileStamp m_lastSeen;
    QTimer m_timer;
    BackgroundTask m_task;
};

} // namespace netlens::ui
