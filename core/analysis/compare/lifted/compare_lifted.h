#pragma once

#include "core/analysis/compare/comparison.h"

namespace netlens::compare {

/// How many operators only one of the models has. One with something fused into it counts as another.
[[nodiscard]] std::size_t countOwnOperators(const Model& a, const Model& b);

/// Compares what the graphs compute. `comparison` has its models, and their top-level graphs paired.
[[nodiscard]] Comparison compareLifted(Comparison comparison, Progress& progress);

} // namespace netlens::compare
