#pragma once

#include "core/operations/table.h"

namespace netlens::om {

/// The property that lists the operators of which the compiler made a node.
constexpr Label kFusedFrom = Label::of("Fused from");

/// `rows`, with rules that read that property.
[[nodiscard]] ops::OperatorRows withFusions(ops::OperatorRows rows);

} // namespace netlens::om
