#pragma once

#include <QStyledItemDelegate>

class QTreeView;

namespace netlens::ui {

/// Paints the rows of a `PropertyModel` across the whole tree, with their triangles and indentation. Nothing but a
/// summary is cut: a value wraps beside its name, or goes under it if either is long.
class PropertyDelegate : public QStyledItemDelegate {
public:
    explicit PropertyDelegate(QTreeView* tree);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    /// Where a row's value is, in the viewport.
    [[nodiscard]] QRect valueRect(const QModelIndex& index) const;

private:
    QTreeView* m_tree;
};

} // namespace netlens::ui
