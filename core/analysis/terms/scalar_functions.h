#pragma once

#include "core/analysis/terms/approximate.h"
#include "core/operations/operation.h"

#include <array>

namespace netlens::terms {

[[nodiscard]] bool canEvaluate(ops::Function function, std::size_t operands);

/// The function of one element of each operand, rounded as a runtime would: to single precision or to a whole number.
[[nodiscard]] Approximate evaluate(ops::Function function, const std::array<Approximate, 3>& operands, bool whole);

} // namespace netlens::terms
