#pragma once

#include "ui/panels/properties/property.h"

#include <QHash>
#include <QTreeView>

namespace netlens::ui {

class PropertyDelegate;
class PropertyModel;

/// Shows properties in a narrow space. A click or Enter follows a link or folds a row; Copy takes one row's value, or
/// several rows with their names.
class PropertyTree : public QTreeView {
    Q_OBJECT

public:
    explicit PropertyTree(QWidget* parent = nullptr);

    /// What the rows' functions refer to must live until the next call.
    void setProperties(Properties properties);
    /// Inserts a top-level row, such as one that was computed in the background, without scrolling back to the top.
    void insert(int row, Property property);

    /// Where a row's value or link is, in the viewport.
    [[nodiscard]] QRect valueRect(const QModelIndex& index) const;
    [[nodiscard]] QString allText() const;

    void doItemsLayout() override;

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void restoreOpenState(const QModelIndex& index);
    void remember(const QModelIndex& index, bool open);
    void activate(const QModelIndex& index, bool onLink);
    [[nodiscard]] bool isOnLink(QPoint point) const;
    [[nodiscard]] QString selectedText() const;

    PropertyModel* m_model;
    PropertyDelegate* m_delegate;
    QHash<QString, bool> m_openHeadings;
    QPersistentModelIndex m_pressed;
};

} // namespace netlens::ui
