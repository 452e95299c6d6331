#include "ui/document/costs.h"

namespace netlens::ui {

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
    if (hierarchy.graph == kNone) return std::make_shared<HierarchyCosts>(HierarchyCosts{std::move(costs)});
    return std::make_shared<HierarchyCosts>(
        HierarchyCosts{std::move(costs), table.ofGraph(hierarchy.graph), table.histogram(hierarchy.graph)});
}

} // namespace netlens::ui
