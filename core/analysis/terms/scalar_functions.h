#pragma once

#include "core/analysis/terms/approximate.h"
#include "core/operations/operation.h"

#include <array>

namespace netlens::terms {

/// Whether the function gives truth values.
[[nodiscard]] constexpr bool isLogical(ops::Function function) {
    return function >= ops::Function::And && function <= ops::Function::IsNan;
}

/// Whether `evaluate` knows the function with this many operands.
[[nodiscard]] bool canEvaluate(ops::Function function, std::size_t operands);

/// The function of one element of each operand, rounded as a runtime would: to single precision, or
/// with `integral` towards zero.
[[nodiscard]] Approximate evaluate(ops::Function function, const std::array<Approximate, 3>& operands, bool integral);

} // namespace netlens::terms
