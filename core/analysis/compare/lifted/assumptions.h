#pragma once

#include "core/analysis/compare/lifted/term_report.h"

namespace netlens::compare {

/// Checks each `terms::Assumption` that only one of the models makes. It is a change if the values are known not to fit
/// its range, and undecided if they may well not.
void checkAssumptions(const TermGraphs& graphs, const Matching& matching, TermReport& report);

} // namespace netlens::compare
