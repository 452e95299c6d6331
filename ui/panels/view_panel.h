#pragma once

#include "ui/canvas/graph_view.h"

#include <QPointer>

namespace netlens::ui {

/// A widget that follows one canvas. What changes while it is hidden waits until it is shown.
class ViewPanel : public QWidget {
    Q_OBJECT

public:
    /// May be null, and may be destroyed first.
    void setView(GraphView* view);

protected:
    using QWidget::QWidget;

    [[nodiscard]] GraphView* view() const { return m_view; }
    /// What the panel shows: the view's hierarchy, or null. A hidden panel lets go of one that the view has dropped.
    [[nodiscard]] const std::shared_ptr<const Hierarchy>& hierarchy() const { return m_hierarchy; }
    /// Brings the panel up to date even if it is hidden.
    void catchUp();

    // These three are called in this order, each only after a change.
    /// `hierarchy()` is another, or null. The old one lives until this returns.
    virtual void showHierarchy() {}
    /// The folds or the style have changed. There is a hierarchy.
    virtual void showDiagram() {}
    /// There is a hierarchy.
    virtual void showSelection() {}

    /// Called at once, also while hidden. Connections from the old view to the panel are already undone.
    virtual void viewReplaced() {}

    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void adopt(std::shared_ptr<const Hierarchy> hierarchy);

    QPointer<GraphView> m_view;
    std::shared_ptr<const Hierarchy> m_hierarchy;
    std::weak_ptr<const Diagram> m_shownDiagram;
    std::optional<Selection> m_shownSelection;
};

/// Null if there is no view or no diagram.
[[nodiscard]] std::shared_ptr<const Hierarchy> hierarchyOf(const GraphView* view);

} // namespace netlens::ui
