#include "ui/panels/view_costs.h"

#include "ui/panels/view_panel.h"

namespace netlens::ui {
namespace {

std::shared_ptr<const HierarchyCosts> costsOf(const Hierarchy& hierarchy, Progress& progress) {
    CostTable table(*hierarchy.model, progress);
    std::vector<Cost> costs(hierarchy.elements.size());
    // Backwards, so that a group is complete before it is added to its parent.
    for (ElementId id = costs.size(); id-- > 0;) {
        const Element& element = hierarchy.elements[id];
        Cost& cost = costs[id];
        if (element.kind == Element::Kind::Node) cost = table.ofNode(element.node);
        cost.parameters = element.weights.parameters;
        cost.weightBytes = element.weights.bytes;
        if (element.parent == kNone) continue;
        costs[element.parent].addWork(element.kind == Element::Kind::Node ? table.shareOfNode(element.node) : cost);
    }
    return std::make_shared<HierarchyCosts>(
        HierarchyCosts{std::move(costs), table.ofGraph(hierarchy.graph), table.histogram(hierarchy.graph)});
}

} // namespace

ViewCosts::ViewCosts(GraphView& view) : QObject(&view), m_view(view) {}

ViewCosts& ViewCosts::of(GraphView& view) {
    auto* found = view.findChild<ViewCosts*>(QString(), Qt::FindDirectChildrenOnly);
    return found != nullptr ? *found : *new ViewCosts(view);
}

std::shared_ptr<const HierarchyCosts> ViewCosts::request() {
    const std::shared_ptr<const Hierarchy> hierarchy = hierarchyOf(&m_view);
    if (m_hierarchy.lock() == hierarchy) return m_costs;
    m_hierarchy = hierarchy;
    m_costs.reset();
    m_task.start([hierarchy](Progress& progress) { return costsOf(*hierarchy, progress); },
                 [this](std::shared_ptr<const HierarchyCosts> costs) {
                     m_costs = std::move(costs);
                     Q_EMIT ready();
                 },
                 [this](const QString& message) { Q_EMIT m_view.failed(message); });
    return nullptr;
}

} // namespace netlens::ui
