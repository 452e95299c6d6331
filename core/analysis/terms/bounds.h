#pragma once

#include "core/analysis/terms/computation.h"

#include <cmath>
#include <vector>

namespace netlens::terms {

/// What holds for the values of a term or an operand, whatever the data.
struct Bounds {
    Interval range;
    /// Whether the range is that of an activation, whose values fill it if its input varies enough.
    bool isActivation = false;
    /// The width of the narrowest range of such an activation, among those from which the values are taken.
    double narrowest = HUGE_VAL;
};

/// By term. `known` has a range for each term, of which those of the inputs count. Indices are taken to be valid.
[[nodiscard]] std::vector<Bounds> boundsOfTerms(const Computation& computation, std::vector<Interval> known);
[[nodiscard]] Bounds boundsOf(const Operand& operand, const std::vector<Bounds>& terms);

/// Of a type of integers, and all numbers for any other.
[[nodiscard]] Interval rangeOf(const DType& dtype);

} // namespace netlens::terms
