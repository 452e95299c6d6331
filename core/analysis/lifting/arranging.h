#pragma once

#include "core/analysis/lifting/dataflow.h"

#include <functional>

namespace netlens::lifting {

/// By node: whether its results are whole numbers that end up only as axes, as a shape, or as places in a tensor of
/// real numbers for which `isData` holds. Needs `Dataflow::uses`.
[[nodiscard]] std::vector<bool> findArrangingNodes(Dataflow& flow, const std::function<bool(ValueId)>& isData);

} // namespace netlens::lifting
