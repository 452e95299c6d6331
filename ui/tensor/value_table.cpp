#include "ui/tensor/value_table.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScopedValueRollback>

namespace netlens::ui {
namespace {

std::vector<std::string> textsOf(const Tensor& window) {
    const ElementReader reader(window);
    return reader.texts(0, reader.count());
}

/// A long value of the type, for the width of its columns.
QString widestValue(const DType& dtype) {
    if (isInteger(dtype)) return QString(dtype.bits <= 16 ? 6 : 11, u'0');
    const QString real = dtype.bits >= 64 && dtype.name != "complex64" ? QStringLiteral("-0.00000000000000000000")
                                                                       : QStringLiteral("-0.00000000000");
    return dtype.encoding == Encoding::Complex ? real + real : real;
}

} // namespace

/// The page's size and headings, and the texts of one rectangle of it.
class ValueTable::Page : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(std::optional<Tensor> shown, qint64 row, qint64 column) {
        beginResetModel();
        matrix = std::move(shown);
        top = row / kPageSize * kPageSize;
        left = column / kPageSize * kPageSize;
        m_loaded = {};
        endResetModel();
    }

    void fill(const QRect& cells, std::vector<std::string> texts) {
        m_loaded = cells;
        m_texts = std::move(texts);
        Q_EMIT dataChanged(index(cells.top(), cells.left()), index(cells.bottom(), cells.right()));
    }

    [[nodiscard]] Tensor window(const QRect& cells) const {
        return windowOf(matrix.value_or(Tensor{}), top + cells.top(), left + cells.left(), cells.height(),
                        cells.width());
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return extent(parent, 0, top); }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override { return extent(parent, 1, left); }

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
        if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (!m_loaded.contains(cell.column(), cell.row())) return {};
        const QString text = QString::fromStdString(
            m_texts[(cell.row() - m_loaded.top()) * m_loaded.width() + cell.column() - m_loaded.left()]);
        if (role == Qt::DisplayRole || role == Qt::ToolTipRole) return text;
        // Only "nan" and "inf" contain an "n".
        if (role == Qt::BackgroundRole && text.contains(u'n')) return QColor(230, 0, 200, 70);
        return {};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        if (role != Qt::DisplayRole) return {};
        return QString::number(section + (orientation == Qt::Vertical ? top : left));
    }

    std::optional<Tensor> matrix;
    qint64 top = 0;
    qint64 left = 0;

private:
    [[nodiscard]] int extent(const QModelIndex& parent, std::size_t axis, qint64 start) const {
        return !matrix || parent.isValid() ? 0
                                           : static_cast<int>(std::min<qint64>(matrix->shape[axis] - start, kPageSize));
    }

    QRect m_loaded;
    std::vector<std::string> m_texts;
};

ValueTable::ValueTable(QWidget* parent) : DataTable(parent), m_page(new Page(this)) {
    setAccessibleName(tr("Values"));
    setSelectionMode(ContiguousSelection);
    setModel(m_page);
    connect(this, &DataTable::copyRequested, this, &ValueTable::copySelection);
    connect(m_page, &QAbstractItemModel::modelReset, this, [this] {
        m_fetch.cancel();
        m_requested = {};
    });
}

void ValueTable::setMatrix(std::optional<Tensor> matrix) {
    if (matrix)
        horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(widestValue(matrix->dtype)) + 12);
    m_page->show(std::move(matrix), 0, 0);
}

void ValueTable::setCell(qint64 row, qint64 column) {
    const QScopedValueRollback quiet(m_quiet, true);
    if (row - row % kPageSize != m_page->top || column - column % kPageSize != m_page->left)
        m_page->show(m_page->matrix, row, column);
    const QModelIndex cell = m_page->index(static_cast<int>(row % kPageSize), static_cast<int>(column % kPageSize));
    selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
    executeDelayedItemsLayout();
    scrollTo(cell);
}

bool ValueTable::isPaged() const {
    return m_page->matrix && std::ranges::max(m_page->matrix->shape) > kPageSize;
}

void ValueTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    DataTable::currentChanged(current, previous);
    if (current.isValid() && !m_quiet) Q_EMIT cellChanged(m_page->top + current.row(), m_page->left + current.column());
}

void ValueTable::paintEvent(QPaintEvent* event) {
    fetchVisible();
    DataTable::paintEvent(event);
}

void ValueTable::fetchVisible() {
    const QRect all(0, 0, m_page->columnCount(), m_page->rowCount());
    if (all.isEmpty()) return;
    const auto lastOr = [](int section, int last) { return section < 0 ? last : section; };
    const QRect visible(QPoint(columnAt(0), rowAt(0)), QPoint(lastOr(columnAt(viewport()->width()), all.right()),
                                                              lastOr(rowAt(viewport()->height()), all.bottom())));
    if (visible.left() < 0 || visible.top() < 0) return;
    // Asking before the edge is reached keeps cells from going blank while scrolling.
    const QMargins ahead(8, 32, 8, 32);
    if (m_requested.contains((visible + ahead) & all)) return;
    m_requested = (visible + ahead * 3) & all;
    m_fetch.start([window = m_page->window(m_requested)](Progress&) { return textsOf(window); },
                  [this](std::vector<std::string> texts) { m_page->fill(m_requested, std::move(texts)); },
                  [this](const QString& message) { Q_EMIT failed(message); });
}

void ValueTable::copySelection() {
    QRect cells;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        cells |= QRect(range.left(), range.top(), range.width(), range.height());
    if (cells.isEmpty()) return;
    const auto tabulate = [window = m_page->window(cells)](Progress&) {
        if (window.elementCount() > kPageSize)
            throw Error(Text::tr("At most {} values can be copied; save the tensor instead.", formatCount(kPageSize)));
        const std::vector<std::string> texts = textsOf(window);
        std::string lines;
        for (std::size_t i = 0; i < texts.size(); ++i)
            lines += texts[i] + ((i + 1) % window.shape[1] == 0 ? '\n' : '\t');
        lines.pop_back();
        return QString::fromStdString(lines);
    };
    m_copy.start(
        tabulate, [](const QString& text) { QGuiApplication::clipboard()->setText(text); },
        [this](const QString& message) { Q_EMIT failed(message); });
}

} // namespace netlens::ui
