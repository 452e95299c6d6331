#pragma once

#include "core/analysis/tensor/vector_kernel.h"

#include <array>
#include <span>

// The loops of `computeHealth`, with the best instructions that this processor has. All numbers must be finite.
namespace netlens {

void widenToFloats(VectorInput input, const char* elements, std::span<float> floats);

/// Returns the largest magnitude. Unless `columnRanges` is null, also raises `columnRanges[i]` to `|numbers[i]|`.
[[nodiscard]] float measureRange(std::span<const float> numbers, float* columnRanges);

/// One for each of four ways to quantize.
using FourFloats = std::array<float, 4>;

/// For each factor, the sum of `(x - round(x))²`, where x is a number times that factor. It adds in single precision,
/// so give it no more than `kVectorBlock` numbers.
[[nodiscard]] FourFloats measureRounding(std::span<const float> numbers, const FourFloats& factors);

/// The same where each number has a range of its own, whose reciprocal is in `inverses`. For int8 and for int4, the sum
/// of `((x - round(x)) * weights[i])²`, where x is `numbers[i] * inverses[i]` times the largest code. Give it no more
/// than `kVectorBlock` numbers.
[[nodiscard]] std::array<float, 2> measureRoundingOfEach(std::span<const float> numbers, const float* inverses,
                                                         const float* weights);

constexpr float kLargestInt8 = 127;
constexpr float kLargestInt4 = 7;

} // namespace netlens
