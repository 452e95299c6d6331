#pragma once

#include "core/analysis/compare/lifted/term_report.h"

namespace netlens::compare {

/// Reports the ranges that only one model needs its values to lie in, where they are known not to or may well not.
void checkAssumptions(const TermGraphs& graphs, const Matching& matching, TermReport& report);

} // namespace netlens::compare
