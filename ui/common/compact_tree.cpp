#include "ui/common/compact_tree.h"

#include "ui/common/plain_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace netlens::ui {
namespace {

constexpr int kTextGap = 8;
constexpr int kSwatchRoom = 14;

/// Paints only the background of a cell. `CompactTree::drawRow` paints the texts.
class BackgroundDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        option->index = index;
    }
};

QColor swatchOf(const QModelIndex& index) {
    return index.siblingAtColumn(CompactTree::NameColumn).data(Qt::DecorationRole).value<QColor>();
}

} // namespace

CompactTree::CompactTree(QAbstractItemModel* rows, QWidget* parent) : QTreeView(parent) {
    setModel(rows);
    setItemDelegate(new BackgroundDelegate(this));
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIndentation(12);
    setHeaderHidden(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setDefaultSectionSize(0);
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
}

QRect CompactTree::textArea(const QModelIndex& index) const {
    QRect area = visualRect(index.siblingAtColumn(NameColumn));
    area.setLeft(area.left() + 3 + (swatchOf(index).isValid() ? kSwatchRoom : 0));
    area.setRight(viewport()->width() - 5);
    return area;
}

QFont CompactTree::fontOf(const QModelIndex& index) const {
    return index.siblingAtColumn(NameColumn).data(Qt::FontRole).value<QFont>().resolve(font());
}

QStringList CompactTree::shownTexts(const QModelIndex& index) const {
    int room = textArea(index).width();
    const auto take = [&](Column column, const QFontMetrics& metrics, Qt::TextElideMode mode, int most) {
        QString text = metrics.elidedText(index.siblingAtColumn(column).data().toString(), mode, most);
        if (!text.isEmpty()) room -= metrics.horizontalAdvance(text) + kTextGap;
        return text;
    };
    const QString figure = take(FigureColumn, fontMetrics(), Qt::ElideRight, room * 3 / 4);
    const QString name = take(NameColumn, QFontMetrics(fontOf(index)), Qt::ElideMiddle, room);
    const QString detail = take(DetailColumn, fontMetrics(), Qt::ElideRight, room);
    // A detail that is cut down to a few letters is left out.
    constexpr qsizetype kShortestCutDetail = 7;
    const bool detailTooShort = detail.endsWith(u'…') && detail.size() < kShortestCutDetail;
    return {name, detailTooShort ? QString() : detail, figure};
}

void CompactTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTreeView::drawRow(painter, option, index);
    const QStringList texts = shownTexts(index);
    const bool selected = selectionModel()->isSelected(index);
    QRect area = textArea(index);
    painter->save();
    if (const QColor swatch = swatchOf(index); swatch.isValid())
        painter->fillRect(area.left() - kSwatchRoom, area.center().y() - 4, 10, 10, swatch);
    painter->setPen(option.palette.color(selected ? QPalette::HighlightedText : QPalette::Text));
    painter->drawText(area, Qt::AlignRight | Qt::AlignVCenter, texts[FigureColumn]);
    painter->setFont(fontOf(index));
    painter->drawText(area, Qt::AlignVCenter, texts[NameColumn]);
    area.setLeft(area.left() + painter->fontMetrics().horizontalAdvance(texts[NameColumn]) + kTextGap);
    painter->setFont(font());
    painter->setPen(option.palette.color(selected ? QPalette::HighlightedText : QPalette::PlaceholderText));
    painter->drawText(area, Qt::AlignVCenter, texts[DetailColumn]);
    painter->restore();
}

void GroupedRows::setGroups(std::vector<Group> groups) {
    beginResetModel();
    m_groups = std::move(groups);
    endResetModel();
}

// The internal id of a heading is 0, and that of a row one more than its group.
int GroupedRows::groupOf(const QModelIndex& index) {
    return index.internalId() == 0 ? index.row() : static_cast<int>(index.internalId()) - 1;
}

QModelIndex GroupedRows::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, parent.row() + 1) : QModelIndex();
}

QModelIndex GroupedRows::parent(const QModelIndex& index) const {
    return index.isValid() && index.internalId() != 0 ? this->index(groupOf(index), 0) : QModelIndex();
}

int GroupedRows::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) return static_cast<int>(m_groups.size());
    return parent.internalId() == 0 && parent.column() == 0 ? m_groups[parent.row()].rows : 0;
}

QVariant GroupedRows::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Group& group = m_groups[groupOf(index)];
    const bool isHeading = index.internalId() == 0;
    if (role == Qt::DecorationRole && isHeading && group.swatch.isValid()) return group.swatch;
    if (role == Qt::FontRole && isHeading && !group.swatch.isValid()) {
        QFont bold;
        bold.setBold(true);
        return bold;
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    QStringList texts = isHeading ? group.texts : group.textsOfRow(index.row());
    if (role == Qt::DisplayRole) return texts.value(index.column());
    texts.removeAll(QString());
    return plainToolTip(texts.join(u'\n'));
}

} // namespace netlens::ui
