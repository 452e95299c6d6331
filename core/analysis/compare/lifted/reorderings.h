#pragma once

#include "core/analysis/compare/lifted/match_terms.h"

#include <vector>

namespace netlens::compare {

/// By term of the first graph: whether the second may only do it at another point, which changes what it reads. Those
/// are functions of each element that have changed places with a slice, or with an operation that picks elements.
[[nodiscard]] std::vector<bool> findReorderedTerms(const TermGraphs& graphs, const Matching& matching);

} // namespace netlens::compare
