#pragma once

#include "core/analysis/compare/comparison.h"

namespace netlens::compare {

/// Two paired weights as real numbers in one shape, so that their elements correspond: transposed, dequantized or with
/// a batch norm folded in, as the conversion demands. Reads nothing. Nothing unless lifted models were compared, and
/// the weights have equally many elements.
[[nodiscard]] std::optional<std::array<Tensor, 2>> alignedWeights(const Comparison& comparison, Pair tensors);

} // namespace netlens::compare
