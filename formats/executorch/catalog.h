#pragma once

#include "core/model/operator.h"

namespace netlens::executorch {

// Nodes that stand for no kernel.
constexpr std::string_view kViewOperator = "view";
constexpr std::string_view kJumpOperator = "JumpFalse";
constexpr std::string_view kMergeOperator = "Merge";
constexpr std::string_view kUnknownOperator = "Unknown";

/// The `OperatorCatalog` of the four operators above.
[[nodiscard]] OperatorInfo pseudoOperatorInfo(std::string_view name);

/// The `OperatorCatalog` of delegate calls, which are named by their backend.
[[nodiscard]] OperatorInfo delegateInfo(std::string_view backend);

} // namespace netlens::executorch
