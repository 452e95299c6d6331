#include "ui/panels/signature_panel.h"

#include "core/model/describe.h"
#include "ui/common/data_table.h"
#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/model_rows.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace netlens::ui {

class SignatureModel : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(SignatureModel)

public:
    enum Column : std::uint8_t { KindColumn, NameColumn, TargetColumn, TypeColumn, DefaultColumn, ColumnCount };
    using QAbstractTableModel::QAbstractTableModel;

    void setHierarchy(const Hierarchy* hierarchy) {
        beginResetModel();
        m_model = hierarchy == nullptr ? nullptr : hierarchy->model.get();
        m_signature = hierarchy == nullptr ? nullptr : &hierarchy->rootGraph().signature;
        m_hasDefaults = find([](const SignatureEntry& each) { return each.defaultValue.has_value(); }) >= 0;
        endResetModel();
    }

    [[nodiscard]] const SignatureEntry& entry(std::size_t row) const {
        const std::size_t inputs = m_signature->inputs.size();
        return row < inputs ? m_signature->inputs[row] : m_signature->outputs[row - inputs];
    }

    /// The first row whose entry passes, or -1.
    template <typename Test>
    [[nodiscard]] int find(Test test) const {
        for (int row = 0, rows = rowCount(); row < rows; ++row) {
            if (test(entry(row))) return row;
        }
        return -1;
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        if (parent.isValid() || m_signature == nullptr) return 0;
        return static_cast<int>(m_signature->inputs.size() + m_signature->outputs.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : m_hasDefaults ? ColumnCount : DefaultColumn;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
        return QStringList{tr("Kind"), tr("Name"), tr("Target"), tr("Type"), tr("Default")}.value(section);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        if (role == Qt::DisplayRole) return cell(entry(index.row()), index.column());
        if (role == Qt::ToolTipRole) return plainToolTip(cell(entry(index.row()), index.column()));
        return {};
    }

private:
    [[nodiscard]] QString cell(const SignatureEntry& entry, int column) const {
        if (column == NameColumn) return nameText(entry.name);
        if (column == TargetColumn) return nameText(entry.target);
        if (column == DefaultColumn)
            return entry.defaultValue ? toQString(describeDatum(*m_model, *entry.defaultValue)) : QString();
        if (column == TypeColumn) {
            if (entry.constant) return tr("%1 (constant)").arg(toQString(describeDatum(*m_model, *entry.constant)));
            return entry.value == kNone ? QString() : nameText(describeType(m_model->typeOf(entry.value)));
        }
        if (!entry.persistent) return nameText(entry.kind);
        return (*entry.persistent ? tr("%1 (persistent)") : tr("%1 (not persistent)")).arg(nameText(entry.kind));
    }

    const Model* m_model = nullptr;
    const Signature* m_signature = nullptr;
    bool m_hasDefaults = false; ///< the last column is left out if it would be empty
};

SignaturePanel::SignaturePanel(QWidget* parent)
    : DocumentPanel(parent), m_model(new SignatureModel(this)), m_table(new DataTable) {
    m_table->setAccessibleName(tr("Signature"));
    m_table->setModel(m_model);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->hide();
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->horizontalHeader()->setResizeContentsPrecision(40);
    offerCopyOfRows(m_table);
    setFocusProxy(m_table);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row, const QModelIndex& before) {
                // Taking the focus makes the first row current, which is no choice of the user's.
                if (before.isValid()) goToRow(row);
            });
    connect(m_table, &QTableView::clicked, this, &SignaturePanel::goToRow);
    connect(m_table, &QTableView::activated, this, &SignaturePanel::goToRow);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_table);
}

void SignaturePanel::showHierarchy() {
    m_model->setHierarchy(hierarchy().get());
    const int widest = fontMetrics().averageCharWidth() * 26;
    for (int column = 0; column < m_model->columnCount({}); ++column) {
        m_table->resizeColumnToContents(column);
        m_table->setColumnWidth(column, std::min(m_table->columnWidth(column), widest));
    }
}

void SignaturePanel::showSelection() {
    if (m_following) return;
    const QScopedValueRollback following(m_following, true);
    const auto [element, chosen] = document()->selection();
    const ValueId value = chosen != kNone || element == kNone ? chosen : hierarchy()->elements[element].value;
    const int row =
        value == kNone ? -1 : m_model->find([&](const SignatureEntry& entry) { return entry.value == value; });
    if (row < 0) return m_table->clearSelection();
    m_table->setCurrentIndex(m_model->index(row, 0));
}

void SignaturePanel::goToRow(const QModelIndex& index) {
    if (m_following || !index.isValid()) return;
    const QScopedValueRollback following(m_following, true);
    document()->goTo({kNone, m_model->entry(index.row()).value});
}

} // namespace netlens::ui
