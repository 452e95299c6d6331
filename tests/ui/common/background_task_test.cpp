#include "core/io/output_file.h"
#include "tests/ui/common/waiting.h"
#include "ui/common/task_bar.h"

#include <QPushButton>
#include <QTest>
#include <QThread>

#include <gtest/gtest.h>

namespace netlens::ui {
namespace {

void unexpectedFailure(const QString& message) {
    ADD_FAILURE() << message.toStdString();
}

/// Work that ends only when it is cancelled, and then still returns a result. Its `stage` is 1 while it runs, and 2
/// once it has seen the cancellation.
struct StubbornWork {
    std::shared_ptr<std::atomic<int>> stage = std::make_shared<std::atomic<int>>(0);

    int operator()(Progress& progress) const {
        *stage = 1;
        while (!progress.cancelled()) QThread::msleep(1);
        *stage = 2;
        return -1;
    }
    [[nodiscard]] bool reaches(int wanted) const {
        return eventually([&] { return *stage == wanted; });
    }
};

TEST(BackgroundTask, WorksOffTheGuiThreadAndDeliversOnIt) {
    BackgroundTask task;
    QThread* worker = nullptr;
    QThread* receiver = nullptr;
    task.start([](Progress&) { return QThread::currentThread(); },
               [&](QThread* result) {
                   worker = result;
                   receiver = QThread::currentThread();
               },
               unexpectedFailure);
    ASSERT_TRUE(eventually([&] { return !task.running(); }));
    EXPECT_NE(worker, QThread::currentThread());
    EXPECT_EQ(receiver, QThread::currentThread());
}

TEST(BackgroundTask, DeliversTheCauseOfAFailure) {
    BackgroundTask task;
    QString cause;
    task.start([](Progress&) { throw OutputError("out.npy", "Full."); }, [] { ADD_FAILURE(); },
               [&](const QString& message) { cause = message; });
    ASSERT_TRUE(eventually([&] { return !task.running(); }));
    EXPECT_EQ(cause, QStringLiteral("out.npy: Full."));
}

TEST(BackgroundTask, StartingAgainDropsTheOldResult) {
    BackgroundTask task;
    std::vector<int> results;
    const auto collect = [&](int result) { results.push_back(result); };
    const StubbornWork old;
    task.start(old, collect, unexpectedFailure);
    ASSERT_TRUE(old.reaches(1));
    task.start([](Progress&) { return 7; }, collect, unexpectedFailure);
    ASSERT_TRUE(old.reaches(2));
    ASSERT_TRUE(eventually([&] { return !task.running(); }));
    ASSERT_TRUE(finishBackgroundWork());
    EXPECT_EQ(results, std::vector{7});
}

TEST(BackgroundTask, DestructionCancels) {
    const StubbornWork work;
    {
        BackgroundTask task;
        task.start(
            work, [](int) { ADD_FAILURE(); }, unexpectedFailure);
        ASSERT_TRUE(work.reaches(1));
    }
    EXPECT_TRUE(work.reaches(2));
    ASSERT_TRUE(finishBackgroundWork());
}

TEST(TaskBar, AppearsForALongTaskAndCancelsIt) {
    BackgroundTask task;
    TaskBar bar(task, QStringLiteral("Reading"));
    const StubbornWork work;
    task.start(
        work, [](int) { ADD_FAILURE(); }, unexpectedFailure);
    EXPECT_TRUE(bar.isHidden());
    ASSERT_TRUE(eventually([&] { return bar.isVisible() && *work.stage == 1; }));
    bar.findChild<QPushButton*>()->click();
    EXPECT_TRUE(bar.isHidden());
    EXPECT_TRUE(work.reaches(2));
}

} // namespace
} // namespace netlens::ui
