#pragma once

#include "core/analysis/cost/cost.h"
#include "core/layout/hierarchy/hierarchy.h"

namespace netlens::ui {

struct HierarchyCosts {
    std::vector<Cost> elements; ///< by element; a group has the total of what is shown in it
    Cost graph;                 ///< includes the nodes that the hierarchy leaves out, as does `histogram`
    std::vector<OperatorCost> histogram;
};

/// Safe on any thread.
[[nodiscard]] std::shared_ptr<const HierarchyCosts> costsOf(const Hierarchy& hierarchy, Progress& progress);

} // namespace netlens::ui
