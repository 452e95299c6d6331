#pragma once

#include <QStyledItemDelegate>

namespace netlens::ui {

/// Lets the text of one column run on into the cells to its right where all of those are empty, as a spreadsheet does.
class OverflowDelegate : public QStyledItemDelegate {
public:
    OverflowDelegate(int column, QAbstractItemView* view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    /// The rectangle that the column's text may fill in this row, in the viewport.
    [[nodiscard]] QRect roomIn(const QModelIndex& row) const;

private:
    int m_column;
    QAbstractItemView* m_view;
};

} // namespace netlens::ui
