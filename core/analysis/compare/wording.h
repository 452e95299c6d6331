#pragma once

#include "core/analysis/compare/comparison.h"

// A comparison in printable, translated words, the same in the terminal and the window.
namespace netlens::compare {

/// "+", "−", "~" or "?"
[[nodiscard]] std::string_view markOf(Difference::Kind kind);

/// "Node", "12 nodes", "Weight"
[[nodiscard]] std::string describeSubject(const Difference& difference);

/// Its name, with the module that it lies in and, if there are several, the graph.
[[nodiscard]] std::string describePlace(const Comparison& comparison, const Difference& difference);

/// What came, went or changed, on one line; without a weight's figures.
[[nodiscard]] std::string describeDetails(const Comparison& comparison, const Difference& difference);

/// The largest difference, the relative norm and the cosine, and the headings for them.
[[nodiscard]] std::array<std::string, 3> describeFigures(const WeightFigures& figures);
[[nodiscard]] std::array<std::string, 3> figureHeadings();

/// If lifted models were compared, it counts their operations instead.
[[nodiscard]] Tally tallyNodes(const Comparison& comparison);
[[nodiscard]] Tally tallyWeights(const Comparison& comparison);

/// "14 batch norms folded"
[[nodiscard]] std::string describeRewrite(const Rewrite& rewrite);

/// A few sentences: the totals, and what was not compared.
[[nodiscard]] std::vector<std::string> describeTotals(const Comparison& comparison);

} // namespace netlens::compare
