#pragma once

#include "core/analysis/compare/comparison.h"

namespace netlens::compare {

/// What two paired nodes take in the same place. Either side may have nothing.
struct Argument {
    Str name;
    std::array<std::span<const ValueId>, 2> values;
};

/// By name if the operator is the same, else by position.
[[nodiscard]] std::vector<Argument> pairArguments(const Comparison& comparison, Pair nodes);

} // namespace netlens::compare
