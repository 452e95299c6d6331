#pragma once

#include "core/analysis/compare/lifted/match_terms.h"

#include <vector>

namespace netlens::compare {

/// By term of the first graph: whether the second graph may do the same at another point, and so read something else.
/// That is so where an element-wise function has changed places with a slice, a maximum, a resize or a padding.
[[nodiscard]] std::vector<bool> findReorderedTerms(const TermGraphs& graphs, const Matching& matching);

} // namespace netlens::compare
