#pragma once

#include "core/analysis/compare/matching.h"
#include "core/base/progress.h"

namespace netlens::compare {

/// The positions of a common subsequence, ascending. It is a longest one unless several hundred edits are needed; past
/// that, optimality is given up so that the time stays linear.
[[nodiscard]] std::vector<Pair> commonSubsequence(const Keys& keys, const Progress& progress);

/// The longest selection of `pairs` that ascends on both sides. They must ascend on the first.
[[nodiscard]] std::vector<Pair> ascendingChain(const std::vector<Pair>& pairs);

} // namespace netlens::compare
