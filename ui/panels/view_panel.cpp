#include "ui/panels/view_panel.h"

#include <utility>

namespace netlens::ui {

std::shared_ptr<const Hierarchy> hierarchyOf(const GraphView* view) {
    return view == nullptr || view->diagram() == nullptr ? nullptr : view->diagram()->hierarchy;
}

void ViewPanel::setView(GraphView* view) {
    if (view != nullptr && view == m_view) return;
    if (m_view != nullptr) m_view->disconnect(this);
    m_view = view;
    if (view != nullptr) {
        connect(view, &GraphView::diagramChanged, this, &ViewPanel::follow);
        connect(view, &GraphView::selectionChanged, this, &ViewPanel::follow);
        connect(view, &GraphView::closing, this, [this] { setView(nullptr); });
    }
    adopt(nullptr);
    viewReplaced();
    follow();
}

void ViewPanel::follow() {
    if (isVisible()) return catchUp();
    if (hierarchyOf(m_view) != m_hierarchy) adopt(nullptr);
}

void ViewPanel::adopt(std::shared_ptr<const Hierarchy> hierarchy) {
    if (hierarchy == m_hierarchy) return;
    m_hierarchy.swap(hierarchy);
    m_shownDiagram.reset();
    m_shownSelection.reset();
    showHierarchy();
}

void ViewPanel::catchUp() {
    adopt(hierarchyOf(m_view));
    if (m_hierarchy == nullptr) return;
    if (std::exchange(m_shownDiagram, m_view->diagram()).lock() != m_view->diagram()) showDiagram();
    if (std::exchange(m_shownSelection, m_view->selection()) != m_view->selection()) showSelection();
}

void ViewPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    catchUp();
}

} // namespace netlens::ui
