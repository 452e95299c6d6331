#pragma once

#include "core/analysis/cost/cost.h"
#include "core/layout/hierarchy/hierarchy.h"

namespace netlens::ui {

struct HierarchyCosts {
    std::vector<Cost> elements; ///< of a group, the total of what is shown in it
    Cost graph;                 ///< hidden nodes included, here and below
    std::vector<OperatorCost> histogram;
};

/// Safe on any thread.
[[nodiscard]] std::shared_ptr<const HierarchyCosts> costsOf(const Hierarchy& hierarchy, Progress& progress);

} // namespace netlens::ui
