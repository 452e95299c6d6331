#pragma once

#include "core/analysis/runs/recording.h"

namespace netlens {

/// By resolved value, the relative error that rounding alone may cause: that of the coarsest type in which the value,
/// or anything that it is computed from, is held or was recorded. `order` is the recorded graph's order of execution.
[[nodiscard]] std::vector<double> tolerancesOf(const Model& model, const Recording& recording,
                                               const std::vector<NodeId>& order);

/// From "1e-3" or "0.001". Throws `Error` unless it is a finite number that is not negative.
[[nodiscard]] double parseTolerance(const std::string& text);

} // namespace netlens
