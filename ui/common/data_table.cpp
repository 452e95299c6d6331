#include "ui/common/data_table.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace netlens::ui {

DataTable::DataTable(QWidget* parent) : QTableView(parent) {
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setShowGrid(false);
    setAlternatingRowColors(true);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    // To highlight a heading, Qt asks about every cell below it.
    verticalHeader()->setHighlightSections(false);
    horizontalHeader()->setHighlightSections(false);
    connect(this, &QTableView::clicked, this, &DataTable::rowChosen);
}

bool DataTable::event(QEvent* event) {
    if (event->type() == QEvent::KeyPress && currentIndex().isValid()) {
        const int pressed = static_cast<QKeyEvent*>(event)->key();
        if (pressed == Qt::Key_Return || pressed == Qt::Key_Enter) Q_EMIT rowChosen(currentIndex());
    }
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) return QTableView::event(event);
    event->accept();
    if (event->type() == QEvent::KeyPress) Q_EMIT copyRequested();
    return true;
}

} // namespace netlens::ui
