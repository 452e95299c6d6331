#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QTimer>

#include <functional>
#include <memory>
#include <optional>

namespace netlens::ui {

/// Runs one function at a time off the GUI thread. Starting again, cancelling and destruction all return at once: the
/// old function is told to stop, and whatever it still gives is dropped. Use it from the GUI thread only.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    /// Receives the error as a printable sentence; for an `OutputError` it starts with the file's path.
    using Failed = std::function<void(const QString& message)>;

    explicit BackgroundTask(QObject* parent = nullptr);
    ~BackgroundTask() override;

    /// Calls `work(Progress&)` on a worker thread, then on the GUI thread either `done` with what it returned (with
    /// nothing, if void) or `failed`. `work` may outlive this object, so it must own what it uses; the other two never
    /// run after it has gone.
    template <typename Work, typename Done>
    void start(Work work, Done done, const Failed& failed) {
        using Result = std::invoke_result_t<Work&, Progress&>;
        if constexpr (std::is_void_v<Result>) {
            launch(std::move(work), std::move(done), failed);
        } else {
            auto result = std::make_shared<std::optional<Result>>();
            launch([result, work = std::move(work)](Progress& progress) mutable { result->emplace(work(progress)); },
                   [result, done = std::move(done)]() mutable { done(std::move(**result)); }, failed);
        }
    }

    void cancel();
    [[nodiscard]] bool running() const { return m_progress != nullptr; }
    /// Whether any task of the program is running.
    [[nodiscard]] static bool anyRunning();

Q_SIGNALS:
    /// Sent with false before `done` or `failed` is called. Not sent when a running task is started again.
    void runningChanged(bool running);
    /// From 0 to 1, ten times a second; so a task that is over in a moment never sends it.
    void progressed(float fraction);

private:
    void launch(std::function<void(Progress&)> work, std::function<void()> done, Failed failed);
    void deliver(const std::optional<QString>& failure);

    std::shared_ptr<Progress> m_progress;
    std::function<void()> m_done;
    Failed m_failed;
    QTimer m_poll;
};

/// Keeps `data` for a moment, until its other users have let go of it, and then drops it on another thread: freeing a
/// large model would stall the window.
void releaseInBackground(std::shared_ptr<const void> data);

} // namespace netlens::ui
