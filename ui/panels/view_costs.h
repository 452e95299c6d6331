#pragma once

#include "core/analysis/cost/cost.h"
#include "core/layout/hierarchy/hierarchy.h"
#include "ui/base/background_task.h"

namespace netlens::ui {

class GraphView;

struct HierarchyCosts {
    std::vector<Cost> elements; ///< of a group, the total of what is shown in it
    Cost graph;                 ///< hidden nodes included, here and below
    std::vector<OperatorCost> histogram;
};

/// The costs of a view's hierarchy, worked out in the background when a panel first asks, once for all panels.
class ViewCosts : public QObject {
    Q_OBJECT

public:
    /// The view owns it.
    [[nodiscard]] static ViewCosts& of(GraphView& view);

    /// Null if they are not there yet; `ready` then follows. The view must have a diagram.
    [[nodiscard]] std::shared_ptr<const HierarchyCosts> request();

Q_SIGNALS:
    void ready();

private:
    explicit ViewCosts(GraphView& view);

    GraphView& m_view;
    std::weak_ptr<const Hierarchy> m_hierarchy;
    std::shared_ptr<const HierarchyCosts> m_costs;
    BackgroundTask m_task;
};

} // namespace netlens::ui
