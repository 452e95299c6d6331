#include "ui/panels/search_panel.h"

#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"
#include "ui/panels/search/hit_list.h"
#include "ui/panels/search/pattern.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

#include <utility>

namespace netlens::ui {

SearchPanel::SearchPanel(QWidget* parent)
    : DocumentPanel(parent), m_edit(new QLineEdit), m_status(plainLabel()), m_list(new HitList) {
    m_edit->setAccessibleName(tr("Search"));
    m_edit->setPlaceholderText(tr("Name, operator, attribute or shape"));
    m_edit->setClearButtonEnabled(true);
    m_edit->setMaxLength(1000);
    m_edit->installEventFilter(this);
    m_list->setAccessibleName(tr("Results"));
    setFocusProxy(m_edit);
    connect(m_edit, &QLineEdit::textChanged, this, [this] {
        m_awaitedStep = 0;
        startSearch();
        Q_EMIT edited();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_list->selectionModel()->hasSelection()) goToRow(m_list->currentIndex());
    });
    connect(m_list, &QTableView::clicked, this, &SearchPanel::goToRow);
    connect(m_list, &QTableView::activated, this, &SearchPanel::goToRow);

    auto* head = new QVBoxLayout;
    head->setContentsMargins(6, 6, 6, 0);
    head->addWidget(m_edit);
    head->addWidget(m_status);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(head);
    layout->addWidget(m_list, 1);
    startSearch();
}

void SearchPanel::focusSearch() {
    m_edit->setFocus(Qt::ShortcutFocusReason);
    m_edit->selectAll();
}

void SearchPanel::setQuery(const QString& query) {
    m_edit->setText(query);
}

void SearchPanel::next() {
    step(1);
}

void SearchPanel::previous() {
    step(-1);
}

void SearchPanel::showHierarchy() {
    m_indexing.cancel();
    m_index.reset();
    m_awaitedStep = 0;
    m_list->setHits(nullptr, {});
    if (hierarchy() != nullptr) {
        m_indexing.start(
            [hierarchy = hierarchy()](Progress& progress) { return search::buildIndex(*hierarchy, progress); },
            [this](search::Index index) {
                m_index = std::make_shared<search::Index>(std::move(index));
                startSearch();
            },
            [this](const QString& message) { answer({}, message); });
    }
    startSearch();
}

void SearchPanel::startSearch() {
    m_searching.cancel();
    const QString text = m_edit->text().trimmed();
    if (text.isEmpty() || hierarchy() == nullptr) {
        return answer({}, tr("Type words, regular expressions or filters such as op:conv dtype:int8. "
                             "Other filters: name: module: attr: shape: backend: fused: source: prop:"));
    }
    if (m_index == nullptr) return;
    m_searching.start(
        [index = m_index, query = text.toStdString()](Progress& progress) {
            return search::find(*index, search::parseQuery(query, compilePattern), progress);
        },
        [this](std::vector<search::Hit> hits) {
            const QString status = hits.empty() ? tr("Nothing found") : tr("Results: %L1").arg(hits.size());
            answer(std::move(hits), status);
        },
        [this](const QString& message) { answer({}, message); });
}

void SearchPanel::answer(std::vector<search::Hit> hits, const QString& status) {
    m_list->setHits(hierarchy().get(), std::move(hits));
    m_status->setText(status);
    if (m_awaitedStep != 0) step(std::exchange(m_awaitedStep, 0));
    Q_EMIT answered();
}

void SearchPanel::step(int direction) {
    catchUp();
    if (m_indexing.running() || m_searching.running()) {
        m_awaitedStep = direction;
        return;
    }
    const int count = static_cast<int>(m_list->hits().size());
    if (count == 0) return;
    const int current = m_list->selectionModel()->hasSelection() ? m_list->currentIndex().row() : -1;
    const QModelIndex row = m_list->model()->index(adjacentRow(current, direction, count), 0);
    // Not through the view, which would extend the selection while Shift is down.
    m_list->selectionModel()->setCurrentIndex(row, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    goToRow(row);
}

void SearchPanel::goToRow(const QModelIndex& index) {
    if (!index.isValid()) return;
    const search::Hit hit = m_list->hits()[index.row()];
    m_status->setText(tr("Result %L1 of %L2").arg(index.row() + 1).arg(m_list->hits().size()));
    document()->goTo({hit.element, hit.weight});
}

bool SearchPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress) return DocumentPanel::eventFilter(watched, event);
    const auto* key = static_cast<QKeyEvent*>(event);
    switch (key->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: step(key->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1); return true;
    case Qt::Key_Down: next(); return true;
    case Qt::Key_Up: previous(); return true;
    case Qt::Key_Escape: Q_EMIT escaped(); return true;
    default: return false;
    }
}

} // namespace netlens::ui
