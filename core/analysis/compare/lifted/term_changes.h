#pragma once

#include "core/analysis/compare/lifted/term_report.h"

namespace netlens::compare {

/// What later stages need to know of the differences between two graphs' terms.
struct TermDifferences {
    std::vector<bool> changed;  ///< by term of the first: whether it has a partner that differs from it
    std::vector<Pair> replaced; ///< terms without partners that paired readers take in the same place
};

/// Checks each pair of needed terms, and reports all that keeps the graphs from computing the same. If it reports
/// nothing, they do.
[[nodiscard]] TermDifferences findTermDifferences(const TermGraphs& graphs, const Matching& matching,
                                                  TermReport& report, Progress& progress);

} // namespace netlens::compare
