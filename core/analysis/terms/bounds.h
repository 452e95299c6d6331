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
    /// Where the values are picked from the results of such activations, as by a concatenation: the width of the
    /// narrowest of their ranges.
    double narrowest = HUGE_VAL;
};

/// Gives the bounds of each term. `known` has a range for each term too: that of its type for an input, and else all
/// numbers. The indices of a lookup are assumed to lie within its table.
[[nodiscard]] std::vector<Bounds> boundsOfTerms(const Computation& computation, std::vector<Interval> known);
[[nodiscard]] Bounds boundsOf(const Operand& operand, const std::vector<Bounds>& terms);

/// The numbers that an integer or Boolean type can hold. For any other type it is unbounded.
[[nodiscard]] Interval rangeOf(const DType& dtype);

} // namespace netlens::terms
