#pragma once

#include <QHash>
#include <QStyledItemDelegate>

class QTreeView;

namespace netlens::ui {

/// Paints the rows of a `PropertyModel` across the whole tree, with their triangles and indentation. Nothing but a
/// summary is cut: the values under one heading share a column, and one goes under its name if either is long.
class PropertyDelegate : public QStyledItemDelegate {
public:
    explicit PropertyDelegate(QTreeView* tree);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    /// Where a row's value is, in the viewport.
    [[nodiscard]] QRect valueRect(const QModelIndex& index) const;
    /// Call when the rows, the width or the font have changed.
    void forgetColumns() { m_columns.clear(); }

private:
    /// Where the values of this row and its siblings start.
    [[nodiscard]] double columnOf(const QModelIndex& index) const;

    QTreeView* m_tree;
    mutable QHash<QModelIndex, double> m_columns; ///< by parent
};

} // namespace netlens::ui
