#include "ui/panels/properties/property_tree.h"

#include "ui/panels/item_views.h"
#include "ui/panels/properties/property_delegate.h"
#include "ui/panels/properties/property_model.h"

#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

#include <algorithm>
#include <utility>

namespace netlens::ui {
namespace {

/// In a longer list every row starts closed, so that the list can be seen.
constexpr int kMostRowsThatOpen = 12;

bool isEmptyHeading(const Property& property) {
    return property.style == Property::Style::Heading && property.childCount == 0;
}

} // namespace

PropertyTree::PropertyTree(QWidget* parent)
    : QTreeView(parent), m_model(new PropertyModel(this)), m_delegate(new PropertyDelegate(this)) {
    setModel(m_model);
    setItemDelegate(m_delegate);
    setHeaderHidden(true);
    setIndentation(0);
    setFrameShape(NoFrame);
    setExpandsOnDoubleClick(false);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    verticalScrollBar()->setSingleStep(fontMetrics().height());
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) { remember(index, true); });
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& index) { remember(index, false); });
    offerCopy(
        this, [this] { return selectedText(); },
        [this](QMenu& menu) {
            menu.addAction(tr("Copy &Name"), this, [this] { copyText(PropertyModel::at(currentIndex()).name); });
            menu.addAction(tr("Copy &All"), this, [this] { copyText(allText()); });
        });
}

void PropertyTree::setProperties(Properties properties) {
    std::erase_if(properties, isEmptyHeading);
    m_model->setProperties(std::move(properties));
    for (int row = 0; row < m_model->rowCount(); ++row) restoreOpenState(m_model->index(row, 0));
    verticalScrollBar()->setValue(0);
}

void PropertyTree::insert(int row, Property property) {
    if (isEmptyHeading(property)) return;
    m_model->insert(row, std::move(property));
    restoreOpenState(m_model->index(row, 0));
}

void PropertyTree::restoreOpenState(const QModelIndex& index) {
    const Property& property = PropertyModel::at(index);
    const bool isHeading = property.style == Property::Style::Heading;
    if (isHeading ? m_openHeadings.value(property.name, property.open) : property.open) {
        const QSignalBlocker notTheUsersChoice(this);
        expand(index);
    }
    const int rows = m_model->rowCount(index);
    for (int row = 0; isHeading && rows <= kMostRowsThatOpen && row < rows; ++row)
        restoreOpenState(m_model->index(row, 0, index));
}

void PropertyTree::remember(const QModelIndex& index, bool open) {
    const Property& property = PropertyModel::at(index);
    if (property.style == Property::Style::Heading) m_openHeadings[property.name] = open;
}

QRect PropertyTree::valueRect(const QModelIndex& index) const {
    return m_delegate->valueRect(index);
}

QString PropertyTree::allText() const {
    QString text;
    for (int row = 0; row < m_model->rowCount(); ++row) text += outlineText(PropertyModel::at(m_model->index(row, 0)));
    return text;
}

QString PropertyTree::selectedText() const {
    QModelIndexList rows = selectedIndexes();
    if (rows.size() == 1) {
        const Property& property = PropertyModel::at(rows.front());
        if (property.wholeValue) return property.wholeValue();
        if (property.style == Property::Style::Title) return property.name;
        if (property.childCount == 0) return property.value;
    }
    // A row's text holds that of the rows below it.
    rows.removeIf([this](const QModelIndex& row) { return selectionModel()->isSelected(row.parent()); });
    std::ranges::sort(rows, {}, [this](const QModelIndex& row) { return visualRect(row).top(); });
    QString text;
    for (const QModelIndex& row : rows) text += outlineText(PropertyModel::at(row));
    return text;
}

void PropertyTree::activate(const QModelIndex& index, bool onLink) {
    // A copy, since following a link replaces the rows.
    const std::function<void()> follow = PropertyModel::at(index).follow;
    if (onLink && follow) return follow();
    setExpanded(index, !isExpanded(index));
}

bool PropertyTree::isOnLink(QPoint point) const {
    const QModelIndex index = indexAt(point);
    const Property& property = PropertyModel::at(index);
    return property.follow && (property.style == Property::Style::LinkRow || valueRect(index).contains(point));
}

void PropertyTree::doItemsLayout() {
    m_delegate->forgetColumns();
    QTreeView::doItemsLayout();
}

void PropertyTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    // Not through the style, which would fill a selected row in a colour on which links cannot be read.
    QStyleOptionViewItem row = option;
    row.rect = visualRect(index);
    row.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
    row.state.setFlag(QStyle::State_HasFocus, hasFocus() && index == currentIndex());
    m_delegate->paint(painter, row, index);
}

void PropertyTree::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) scheduleDelayedItemsLayout();
}

void PropertyTree::mousePressEvent(QMouseEvent* event) {
    const bool plain = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    m_pressed = plain ? indexAt(event->pos()) : QModelIndex();
    QTreeView::mousePressEvent(event);
}

void PropertyTree::mouseDoubleClickEvent(QMouseEvent*) {
    // The first click has acted, and may have put another link under the pointer.
}

void PropertyTree::mouseMoveEvent(QMouseEvent* event) {
    QTreeView::mouseMoveEvent(event);
    viewport()->setCursor(isOnLink(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void PropertyTree::mouseReleaseEvent(QMouseEvent* event) {
    QTreeView::mouseReleaseEvent(event);
    const QModelIndex pressed = std::exchange(m_pressed, {});
    if (pressed.isValid() && pressed == indexAt(event->pos())) activate(pressed, isOnLink(event->pos()));
}

void PropertyTree::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) return activate(currentIndex(), true);
    QTreeView::keyPressEvent(event);
}

} // namespace netlens::ui
