#pragma once

#include "core/analysis/compare/lifted/term_report.h"

namespace netlens::compare {

/// Fills the inputs and the outputs of `graphs`: by name if both have the same names, and else by position.
void pairSignatures(TermGraphs& graphs);

/// For each side, a fact for each input. A size that one file leaves open is the other's, and one that both do is made
/// up. Each input that had an open size is added to `chosen`, as "x[2,7]".
[[nodiscard]] std::array<shapes::Facts, 2> chooseInputs(const TermGraphs& graphs, std::vector<std::string>& chosen);

/// Reports the inputs and outputs that one side lacks, and the inputs of other types.
void findSignatureDifferences(const TermGraphs& graphs, TermReport& report);

/// Whether paired inputs have the same rank. They do not where only one format leaves out the batch axis, or gives
/// every tensor four axes. The outputs' ranks then differ too, which is no difference of the models.
[[nodiscard]] bool haveInputsOfSameRanks(const TermGraphs& graphs);

} // namespace netlens::compare
