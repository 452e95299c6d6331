#include "ui/common/task_bar.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace netlens::ui {

TaskBar::TaskBar(BackgroundTask& task, const QString& activity, QWidget* parent) : QWidget(parent) {
    auto* bar = new QProgressBar;
    bar->setAccessibleName(activity);
    bar->setFormat(activity + QStringLiteral(" %p%"));
    auto* button = new QPushButton(tr("Cancel"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(bar, 1);
    layout->addWidget(button);
    hide();

    connect(&task, &BackgroundTask::progressed, this, [this, bar](float fraction) {
        bar->setValue(qRound(fraction * 100));
        show();
    });
    connect(&task, &BackgroundTask::runningChanged, this, &QWidget::hide);
    connect(button, &QPushButton::clicked, &task, [this, &task] {
        task.cancel();
        Q_EMIT cancelled();
    });
}

} // namespace netlens::ui
