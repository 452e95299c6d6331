#pragma once

#include "core/analysis/compare/lifted/term_changes.h"

namespace netlens::compare {

/// By node of the side that is not the source: the source's node that it comes from, or `kNone`.
using SourceNodes = std::vector<NodeId>;

/// Pairs the stored nodes and values of paired terms in the comparison, and fills in `sources` for the graph. Values
/// are paired if a faithful conversion gives them the same elements in the same order.
void pairStored(const TermGraphs& graphs, const Matching& matching, const TermDifferences& differences,
                TermReport& report, SourceNodes& sources);

/// Notes which operators were decomposed, fused, folded, quantized or delegated.
void noteRewrites(const TermGraphs& graphs, const Matching& matching, TermReport& report);

} // namespace netlens::compare
