#include "ui/compare/difference_list.h"

#include "core/analysis/compare/wording.h"
#include "ui/common/overflow_delegate.h"
#include "ui/common/plain_text.h"
#include "ui/compare/difference_map.h"
#include "ui/panels/item_views.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

#include <algorithm>
#include <cmath>

namespace netlens::ui {
namespace {

enum Column : int { Kind, Place, Details, Largest, RelativeNorm, Cosine, Count };
constexpr int kSortRole = Qt::UserRole;
constexpr int kLeastNameWidth = 120;
constexpr int kUsualNameWidth = 260;

class DifferenceTable : public QAbstractTableModel {
public:
    DifferenceTable(std::shared_ptr<const compare::Comparison> comparison, QObject* parent)
        : QAbstractTableModel(parent), m_comparison(std::move(comparison)) {}

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_comparison->entryCount());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : Count; }

    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::TextAlignmentRole) return alignmentOf(column);
        if (role != Qt::DisplayRole) return {};
        if (column >= Largest) return toQString(compare::figureHeadings()[column - Largest]);
        return QStringList{DifferenceList::tr("Difference"), DifferenceList::tr("Name"), DifferenceList::tr("Change")}
            .at(column);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const compare::Difference& difference = m_comparison->entry(index.row());
        const int column = index.column();
        switch (role) {
        case Qt::DisplayRole: return textOf(difference, column);
        case Qt::ToolTipRole: return plainToolTip(textOf(difference, column));
        case Qt::TextAlignmentRole: return alignmentOf(column);
        case Qt::DecorationRole: return column == Kind ? QColor(colourOf(markOf(difference))) : QVariant();
        case kSortRole:
            if (column == Kind) return index.row();
            return column < Largest ? QVariant(sortTextOf(index.row(), column)) : figureOf(difference, column);
        default: return {};
        }
    }

private:
    static QVariant alignmentOf(int column) {
        return (Qt::AlignVCenter | (column < Largest ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    }

    [[nodiscard]] QString textOf(const compare::Difference& difference, int column) const {
        if (column == Kind)
            return toQString(symbolOf(markOf(difference))) + u' ' + toQString(compare::describeSubject(difference));
        if (column == Place) return toQString(compare::describePlace(*m_comparison, difference));
        if (column == Details) return toQString(compare::describeDetails(*m_comparison, difference));
        return difference.figures ? toQString(compare::describeFigures(*difference.figures)[column - Largest])
                                  : QString();
    }

    /// Cached, since sorting asks for each many times.
    [[nodiscard]] const QString& sortTextOf(int row, int column) const {
        std::vector<QString>& texts = m_sortTexts[column];
        if (texts.empty()) {
            for (std::size_t each = 0; each < m_comparison->entryCount(); ++each)
                texts.push_back(textOf(m_comparison->entry(each), column));
        }
        return texts[row];
    }

    /// A row with no figure sorts with those that differ least.
    static double figureOf(const compare::Difference& difference, int column) {
        const compare::WeightFigures figures = difference.figures.value_or(compare::WeightFigures());
        if (column == Cosine) return -figures.rank(std::isnan(figures.cosine) ? 0 : -figures.cosine);
        return figures.rank(column == Largest ? figures.largest : figures.relativeNorm);
    }

    std::shared_ptr<const compare::Comparison> m_comparison;
    mutable std::array<std::vector<QString>, Largest> m_sortTexts;
};

} // namespace

DifferenceList::DifferenceList(std::shared_ptr<const compare::Comparison> comparison)
    : m_sorted(new QSortFilterProxyModel(this)) {
    const bool hasFigures = std::ranges::any_of(comparison->differences,
                                                [](const auto& difference) { return difference.figures.has_value(); });
    m_sorted->setSourceModel(new DifferenceTable(std::move(comparison), this));
    m_sorted->setSortRole(kSortRole);
    setModel(m_sorted);
    setAccessibleName(tr("Differences"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIconSize({10, 10});
    setFrameShape(NoFrame);
    sortByColumn(Kind, Qt::AscendingOrder);
    setSortingEnabled(true);
    offerCopyOfRows(this);

    header()->setStretchLastSection(false);
    header()->setResizeContentsPrecision(100);
    for (const Column column : {Kind, Place, Largest, RelativeNorm, Cosine}) resizeColumnToContents(column);
    m_wantedNameWidth = columnWidth(Place);
    m_fittedNameWidth = std::clamp(m_wantedNameWidth, kLeastNameWidth, kUsualNameWidth);
    setColumnWidth(Place, m_fittedNameWidth);
    connect(header(), &QHeaderView::geometriesChanged, this, &DifferenceList::fitNames);
    setItemDelegate(new OverflowDelegate(Details, this));
    header()->setSectionResizeMode(Details, QHeaderView::Stretch);
    for (const Column column : {Largest, RelativeNorm, Cosine}) setColumnHidden(column, !hasFigures);
    connect(this, &QAbstractItemView::activated, this, &DifferenceList::choose);
}

void DifferenceList::fitNames() {
    const bool wasDragged = columnWidth(Place) != m_fittedNameWidth;
    if (wasDragged || m_wantedNameWidth <= kUsualNameWidth) return;
    const int room = columnWidth(Place) + columnWidth(Details) - sizeHintForColumn(Details);
    m_fittedNameWidth = std::clamp(room, kUsualNameWidth, m_wantedNameWidth);
    setColumnWidth(Place, m_fittedNameWidth);
}

void DifferenceList::highlight(std::uint32_t difference) {
    const QScopedValueRollback quiet(m_quiet, true);
    setCurrentIndex(m_sorted->mapFromSource(m_sorted->sourceModel()->index(static_cast<int>(difference), Kind)));
}

void DifferenceList::step(int direction) {
    const int count = m_sorted->rowCount();
    if (count == 0) return;
    const QModelIndex next = m_sorted->index(adjacentRow(currentIndex().row(), direction, count), Kind);
    highlight(m_sorted->mapToSource(next).row());
    choose(next);
}

void DifferenceList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    if (!m_quiet && current.isValid() && current.row() != previous.row()) choose(current);
}

void DifferenceList::choose(const QModelIndex& index) {
    Q_EMIT chosen(m_sorted->mapToSource(index).row());
}

} // namespace netlens::ui
