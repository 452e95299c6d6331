#include "ui/panels/cost/operator_table.h"

#include "core/model/describe.h"
#include "core/report/cost_report.h"
#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/model_rows.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace netlens::ui {

class OperatorModel : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(OperatorModel)

public:
    enum Column : std::uint8_t {
        NameColumn,
        CountColumn,
        FlopsColumn,
        ParametersColumn,
        ActivationsColumn,
        ColumnCount
    };
    using QAbstractTableModel::QAbstractTableModel;

    void setOperators(std::vector<OperatorCost> operators) {
        beginResetModel();
        m_rows = std::move(operators);
        const auto before = [this](const OperatorCost& a, const OperatorCost& b) {
            if (m_sortedBy == NameColumn) return shortOperatorName(a.name) < shortOperatorName(b.name);
            return figure(a) < figure(b);
        };
        std::ranges::stable_sort(m_rows, [&](const OperatorCost& a, const OperatorCost& b) {
            return m_order == Qt::AscendingOrder ? before(a, b) : before(b, a);
        });
        m_largest = 1;
        for (const OperatorCost& row : m_rows) m_largest = std::max(m_largest, figure(row));
        endResetModel();
    }

    void sort(int column, Qt::SortOrder order) override {
        m_sortedBy = column;
        m_order = order;
        setOperators(m_rows);
    }

    [[nodiscard]] Str name(int row) const { return m_rows[row].name; }
    [[nodiscard]] double share(int row) const { return static_cast<double>(figure(m_rows[row])) / m_largest; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : ColumnCount;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::TextAlignmentRole)
            return ((section == NameColumn ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
        if (role == Qt::InitialSortOrderRole) return section == NameColumn ? Qt::AscendingOrder : Qt::DescendingOrder;
        if (role != Qt::DisplayRole) return {};
        return QStringList{tr("Operator"), tr("Count"), tr("FLOPs"), tr("Params"), tr("Activations")}.value(section);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const auto& [name, category, cost] = m_rows[index.row()];
        if (role == Qt::TextAlignmentRole) return headerData(index.column(), Qt::Horizontal, role);
        if (role == Qt::ToolTipRole) return plainToolTip(nameText(name));
        if (role != Qt::DisplayRole) return {};
        switch (index.column()) {
        case NameColumn: return nameText(shortOperatorName(name));
        case CountColumn: return QString::number(cost.operators);
        case FlopsColumn: return toQString(describeFigure(cost.flopsFigure(), formatCount));
        case ParametersColumn: return toQString(describeFigure({cost.parameters}, formatCount));
        default: return toQString(describeFigure(cost.activationsFigure(), formatBytes));
        }
    }

private:
    [[nodiscard]] std::uint64_t figure(const OperatorCost& row) const {
        switch (m_sortedBy) {
        case FlopsColumn: return row.cost.flopsFigure().value;
        case ParametersColumn: return row.cost.parameters;
        case ActivationsColumn: return row.cost.activationsFigure().value;
        default: return row.cost.operators;
        }
    }

    std::vector<OperatorCost> m_rows;
    int m_sortedBy = CountColumn;
    Qt::SortOrder m_order = Qt::DescendingOrder;
    std::uint64_t m_largest = 1;
};

namespace {

class OperatorBarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto& model = static_cast<const OperatorModel&>(*index.model());
        QRectF bar = QRectF(option.rect).adjusted(0, 2, -2, -2);
        bar.setWidth(bar.width() * model.share(index.row()));
        painter->fillRect(bar, selectionTint(option.palette));
        QStyledItemDelegate::paint(painter, option, index);
    }
};

} // namespace

OperatorTable::OperatorTable(QWidget* parent) : DataTable(parent), m_model(new OperatorModel(this)) {
    setModel(m_model);
    setItemDelegateForColumn(OperatorModel::NameColumn, new OperatorBarDelegate(this));
    setFrameShape(NoFrame);
    setAlternatingRowColors(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    horizontalHeader()->setResizeContentsPrecision(40);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setSortIndicator(OperatorModel::CountColumn, Qt::DescendingOrder);
    setSortingEnabled(true);
    offerCopyOfRows(this);
}

Str OperatorTable::operatorAt(const QModelIndex& row) const {
    return m_model->name(row.row());
}

void OperatorTable::setOperators(std::vector<OperatorCost> operators) {
    m_model->setOperators(std::move(operators));
    resizeColumnsToContents();
    setColumnWidth(OperatorModel::NameColumn, fontMetrics().averageCharWidth() * 19);
}

} // namespace netlens::ui
