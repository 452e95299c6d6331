#pragma once

#include "ui/base/background_task.h"

#include <QWidget>

namespace netlens::ui {

/// A progress bar and a Cancel button for one task. Shows itself only while the task takes noticeably long.
class TaskBar : public QWidget {
    Q_OBJECT

public:
    /// `activity` says what the task does, on the bar and to screen readers.
    TaskBar(BackgroundTask& task, const QString& activity, QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user has stopped the task.
    void cancelled();
};

} // namespace netlens::ui
