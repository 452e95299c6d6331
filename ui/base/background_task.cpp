#include "ui/base/background_task.h"

#include "core/io/output_file.h"
#include "ui/base/qt_strings.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace netlens::ui {
namespace {

int runningTasks = 0;

/// Is destroyed with the application, and then waits for cancelled work to end. Unlike the global pool it is not bound
/// by the number of cores, so a short task never queues behind long ones.
QThreadPool* workerPool() {
    constexpr int kMostWorkers = 32;
    static QPointer<QThreadPool> pool;
    if (pool.isNull()) {
        pool = new QThreadPool(QCoreApplication::instance());
        pool->setMaxThreadCount(kMostWorkers);
    }
    return pool;
}

std::optional<QString> failureOf(const std::function<void(Progress&)>& work, Progress& progress) {
    try {
        progress.checkCancelled();
        work(progress);
        return std::nullopt;
    } catch (const OutputError& error) {
        return toQString(error.path() + ": " + error.what());
    } catch (const std::bad_alloc&) {
        return toQString(Text::tr("There is not enough memory."));
    } catch (const std::exception& error) {
        return toQString(error.what());
    }
}

} // namespace

BackgroundTask::BackgroundTask(QObject* parent) : QObject(parent) {
    m_poll.setInterval(std::chrono::milliseconds(100));
    connect(&m_poll, &QTimer::timeout, this, [this] { Q_EMIT progressed(m_progress->fraction()); });
}

BackgroundTask::~BackgroundTask() {
    if (!running()) return;
    m_progress->cancel();
    --runningTasks;
}

bool BackgroundTask::anyRunning() {
    return runningTasks > 0;
}

void BackgroundTask::cancel() {
    if (!running()) return;
    std::exchange(m_progress, nullptr)->cancel();
    --runningTasks;
    m_done = nullptr;
    m_failed = nullptr;
    m_poll.stop();
    Q_EMIT runningChanged(false);
}

void BackgroundTask::launch(std::function<void(Progress&)> work, std::function<void()> done, Failed failed) {
    const std::shared_ptr<Progress> old = std::exchange(m_progress, std::make_shared<Progress>());
    if (old) {
        old->cancel();
    } else {
        ++runningTasks;
    }
    m_done = std::move(done);
    m_failed = std::move(failed);
    m_poll.start();
    QThreadPool* pool = workerPool();
    pool->start([this, pool, progress = m_progress, work = std::move(work)] {
        // The result is delivered on the GUI thread, where destroying or restarting the task cancels `progress`. So if
        // it is not cancelled by then, `this` is alive and still wants the result.
        QMetaObject::invokeMethod(pool, [this, progress, failure = failureOf(work, *progress)] {
            if (!progress->cancelled()) deliver(failure);
        });
    });
    if (!old) Q_EMIT runningChanged(true);
}

void BackgroundTask::deliver(const std::optional<QString>& failure) {
    // The callbacks are moved out first, because either may start this task again or destroy it.
    const std::function<void()> done = std::move(m_done);
    const Failed failed = std::move(m_failed);
    const QPointer<BackgroundTask> self = this;
    cancel();
    if (self.isNull()) return;
    if (failure) {
        failed(*failure);
    } else {
        done();
    }
}

void releaseInBackground(std::shared_ptr<const void> data) {
    constexpr std::chrono::milliseconds kTimeForOthersToLetGo(500);
    QTimer::singleShot(kTimeForOthersToLetGo, [data = std::move(data)]() mutable {
        QThreadPool::globalInstance()->start([last = std::move(data)]() mutable { last.reset(); });
    });
}

} // namespace netlens::ui
