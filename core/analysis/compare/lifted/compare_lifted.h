#pragma once

#include "core/analysis/compare/comparison.h"

namespace netlens::compare {

/// How many operators only one of the models has. An operator with something fused into it counts as a different one.
[[nodiscard]] std::size_t countUnsharedOperators(const Model& a, const Model& b);

/// Compares what the graphs compute. `comparison` has its models, and their top-level graphs paired.
[[nodiscard]] Comparison compareLifted(Comparison comparison, Progress& progress);

} // namespace netlens::compare
