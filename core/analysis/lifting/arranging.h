#pragma once

#include "core/analysis/lifting/dataflow.h"

#include <functional>

namespace netlens::lifting {

/// For each node, whether it only says how to arrange other data: its results are integers that end up only as axes,
/// as a shape, or as indices into a float tensor for which `isData` holds. Call `Dataflow::indexUses` first.
[[nodiscard]] std::vector<bool> findArrangingNodes(Dataflow& flow, const std::function<bool(ValueId)>& isData);

} // namespace netlens::lifting
