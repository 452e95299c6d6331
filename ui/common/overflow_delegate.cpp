#include "ui/common/overflow_delegate.h"

#include <QAbstractItemView>
#include <QPainter>

namespace netlens::ui {

OverflowDelegate::OverflowDelegate(int column, QAbstractItemView* view)
    : QStyledItemDelegate(view), m_column(column), m_view(view) {}

QRect OverflowDelegate::roomIn(const QModelIndex& row) const {
    const QRect own = m_view->visualRect(row.siblingAtColumn(m_column));
    QRect room = own;
    for (int column = m_column + 1; row.siblingAtColumn(column).isValid(); ++column) {
        const QModelIndex cell = row.siblingAtColumn(column);
        if (!cell.data().toString().isEmpty()) return own;
        room |= m_view->visualRect(cell);
    }
    return room;
}

void OverflowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem wide = option;
    wide.rect = roomIn(index);
    if (!wide.rect.contains(option.rect.center())) return QStyledItemDelegate::paint(painter, option, index);
    painter->save();
    painter->setClipRect(option.rect);
    QStyledItemDelegate::paint(painter, wide, index.siblingAtColumn(m_column));
    painter->restore();
}

} // namespace netlens::ui
