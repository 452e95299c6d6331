#include "ui/tensor/weights_table.h"

#include "core/io/output_file.h"
#include "ui/common/data_table.h"
#include "ui/common/plain_text.h"
#include "ui/common/save_dialog.h"
#include "ui/common/task_bar.h"
#include "ui/tensor/layer_map.h"
#include "ui/tensor/weights_model.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <numeric>

namespace netlens::ui {

WeightsTable::WeightsTable(QWidget* parent)
    : QWidget(parent), m_rows(new WeightsModel(this)), m_filter(new QLineEdit),
      m_check(new QPushButton(tr("Check all"))), m_views(new QComboBox), m_table(new DataTable), m_map(new LayerMap),
      m_summary(plainLabel()), m_problemsOnly(new QCheckBox), m_copy(new QPushButton(tr("Copy"))),
      m_save(new QPushButton(tr("Save…"))) {
    m_filter->setPlaceholderText(tr("Filter by name, type or shape"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setClearButtonEnabled(true);
    m_check->setToolTip(tr("Read every tensor, and look for NaN, Inf and what would make it quantize badly"));
    m_views->setAccessibleName(tr("Table or map"));
    m_views->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_save->setToolTip(tr("Save the table as CSV"));

    m_table->setAccessibleName(tr("Tensors"));
    m_table->setModel(m_rows);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->hide();
    m_table->horizontalHeader()->setResizeContentsPrecision(100);
    m_table->verticalHeader()->setResizeContentsPrecision(100);
    m_table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_table->horizontalHeader()->setSortIndicatorClearable(true);
    m_table->setSortingEnabled(true);

    arrangeParts();
    connectParts();
    setModel(nullptr);
}

void WeightsTable::arrangeParts() {
    auto* top = new QHBoxLayout;
    top->addWidget(m_filter, 1);
    top->addWidget(m_views);
    top->addWidget(m_check);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(m_copy);
    bottom->addWidget(m_save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(new TaskBar(m_checking, tr("Reading")));
    layout->addWidget(m_problemsOnly);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_map, 1);
    layout->addLayout(bottom);
}

void WeightsTable::connectParts() {
    const auto filter = [this] { m_rows->setFilter(m_filter->text(), m_problemsOnly->isChecked()); };
    connect(m_filter, &QLineEdit::textChanged, this, filter);
    connect(m_problemsOnly, &QCheckBox::toggled, this, filter);
    connect(m_rows, &QAbstractItemModel::modelReset, this, &WeightsTable::refresh);
    connect(m_check, &QPushButton::clicked, this, &WeightsTable::checkAll);
    connect(m_copy, &QPushButton::clicked, this, &WeightsTable::copyRows);
    connect(m_table, &DataTable::copyRequested, this, &WeightsTable::copyRows);
    connect(m_save, &QPushButton::clicked, this, [this] {
        askWhereToSave(this, QStringLiteral("tensors"), QStringLiteral("csv"), tr("CSV tables (*.csv)"),
                       [this](const QString& path) { saveCsv(path); });
    });
    // A change of the current row is not enough, because taking the focus makes a row current.
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QItemSelection selection = m_table->selectionModel()->selection();
        if (selection.size() != 1 || selection.front().height() != 1) return;
        const TensorId tensor = m_rows->tensorAt(selection.front().top());
        if (tensor == m_selected) return;
        m_selected = tensor;
        Q_EMIT tensorChosen(tensor);
        chooseElement(m_rows->positionAt(selection.front().top(), WeightsModel::Finding));
    });
    connect(m_table, &QAbstractItemView::clicked, this, [this](const QModelIndex& index) {
        if (m_rows->tensorAt(index.row()) == m_selected) chooseElement(m_rows->positionAt(index.row(), index.column()));
    });
    connect(m_views, &QComboBox::activated, this, &WeightsTable::showView);
    connect(m_map, &Chart::activated, this, [this](int item) {
        const LayerGrid::Cell cell = m_map->grid().cells[item];
        if (cell.tensor == kNone) return;
        selectTensor(cell.tensor);
        Q_EMIT tensorChosen(cell.tensor);
        chooseElement(cell.measurement.position);
    });
    connect(m_table, &QAbstractItemView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT tensorActivated(m_rows->tensorAt(index.row())); });
}

void WeightsTable::setModel(std::shared_ptr<const Model> model) {
    m_checking.cancel();
    m_model = std::move(model);
    m_selected = kNone;
    m_rows->setModel(m_model);
    m_problemsOnly->setChecked(false);
    fitColumns();
    listViews();
}

void WeightsTable::chooseElement(std::optional<std::uint64_t> position) {
    if (position) Q_EMIT elementChosen(*position);
}

void WeightsTable::listViews() {
    const QVariant shown = m_views->currentData();
    m_views->clear();
    m_views->addItem(tr("Table"));
    for (const MeasureInfo& info : allMeasures()) {
        const bool isBits = info.measure == WeightMeasure::BitsPerWeight;
        if (isBits ? !m_rows->isEmptyColumn(WeightsModel::Bits) : m_rows->checked())
            m_views->addItem(tr("Map: %1").arg(toQString(info.label.translated())), static_cast<int>(info.measure));
    }
    m_views->setCurrentIndex(std::max(0, m_views->findData(shown)));
    m_views->setVisible(m_views->count() > 1);
    showView();
}

void WeightsTable::showView() {
    const bool isMap = m_views->currentIndex() > 0;
    m_table->setVisible(!isMap);
    m_map->setVisible(isMap);
    m_filter->setEnabled(!isMap);
    refresh();
    m_mapping.cancel();
    m_map->setGrid(nullptr, {});
    if (!isMap) return;
    m_mapping.start([model = m_model, findings = m_rows->findings(),
                     measure = static_cast<WeightMeasure>(m_views->currentData().toInt())](
                        Progress&) { return makeLayerGrid(*model, *findings, measure); },
                    [this](LayerGrid grid) { m_map->setGrid(m_model, std::move(grid)); },
                    [this](const QString& message) { showFailure(this, m_views->currentText(), message); });
}

void WeightsTable::selectTensor(TensorId tensor) {
    m_selected = tensor;
    const int row = m_rows->rowOf(tensor);
    m_table->selectionModel()->setCurrentIndex(m_rows->index(row, std::max(0, m_table->columnAt(0))),
                                               QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void WeightsTable::refresh() {
    for (int column = 0; column < WeightsModel::ColumnCount; ++column)
        m_table->setColumnHidden(column, m_rows->isEmptyColumn(column));
    const int problems = m_rows->problemCount();
    const QString counts = tr("Tensors: %1 of %2").arg(m_rows->rowCount()).arg(m_rows->tensorCount());
    m_summary->setText(m_rows->checked() && problems == 0 ? counts + u'\n' + tr("No problems found.") : counts);
    m_problemsOnly->setText(tr("Only those with problems (%1)").arg(problems));
    m_problemsOnly->setVisible((problems != 0 || m_problemsOnly->isChecked()) && m_views->currentIndex() <= 0);
    m_check->setEnabled(m_rows->tensorCount() != 0);
    for (QPushButton* button : {m_copy, m_save}) button->setEnabled(m_rows->rowCount() != 0);
    selectTensor(m_selected);
}

void WeightsTable::fitColumns() {
    m_table->resizeColumnsToContents();
    // In a side dock a long name must leave room for the next columns.
    const int widest = std::max(width(), sizeHint().width()) * 11 / 20;
    m_table->setColumnWidth(WeightsModel::Name, std::min(m_table->columnWidth(WeightsModel::Name) + 16, widest));
}

void WeightsTable::checkAll() {
    if (!m_model) return;
    m_checking.start([model = m_model](Progress& progress) { return surveyTensors(*model, progress); },
                     [this](std::vector<TensorFindings> findings) {
                         m_rows->setFindings(std::move(findings));
                         // The worst come first, unless the user has chosen an order.
                         if (m_rows->problemCount() != 0 && m_table->horizontalHeader()->sortIndicatorSection() < 0)
                             m_table->sortByColumn(WeightsModel::Finding, Qt::AscendingOrder);
                         fitColumns();
                         listViews();
                     },
                     [this](const QString& message) { showFailure(this, m_check->text(), message); });
}

std::vector<int> WeightsTable::allRows() const {
    std::vector<int> rows(m_rows->rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

void WeightsTable::copyRows() {
    std::vector<int> rows;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) rows.push_back(row);
    }
    std::ranges::sort(rows);
    QGuiApplication::clipboard()->setText(
        QString::fromStdString(m_rows->tabulate(rows.empty() ? allRows() : rows, '\t')));
}

void WeightsTable::saveCsv(const QString& path) {
    m_saving.start(
        [file = toPath(path), text = m_rows->tabulate(allRows(), ',')](Progress&) { writeOutputFile(file, text); },
        [] {}, [this](const QString& message) { showFailure(this, tr("Not saved"), message); });
}

} // namespace netlens::ui
