#pragma once

#include <QCoreApplication>
#include <QLabel>
#include <QTest>
#include <QThreadPool>

#include <algorithm>

// Tests wait for a state and never for a time, so that a slow machine changes nothing.
namespace netlens::ui {

/// In milliseconds. Only a test that fails waits so long; the sanitizers make reading many times slower.
inline constexpr int kPatience = 120'000;

/// Runs the event loop until the condition holds. False if it does not come to that.
template <typename Condition>
[[nodiscard]] bool eventually(Condition condition) {
    return QTest::qWaitFor(condition, kPatience);
}

/// Waits until a visible label inside `parent` has these words.
[[nodiscard]] inline bool comesToSay(const QWidget& parent, const char* words) {
    return eventually([&] {
        return std::ranges::any_of(parent.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(QString::fromUtf8(words));
        });
    });
}

/// Waits for the work of every `BackgroundTask`, even a cancelled one, and handles the events that it has posted.
[[nodiscard]] inline bool finishBackgroundWork() {
    const QList<QThreadPool*> pools = QCoreApplication::instance()->findChildren<QThreadPool*>();
    const bool finished = std::ranges::all_of(pools, [](QThreadPool* pool) { return pool->waitForDone(kPatience); });
    QCoreApplication::processEvents();
    return finished;
}

} // namespace netlens::ui
