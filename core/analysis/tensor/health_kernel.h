#pragma once

#include "core/analysis/tensor/vector_kernel.h"

#include <array>
#include <span>

// The loops of `computeHealth`, with the best instructions that this processor has. All numbers must be finite.
namespace netlens {

void widenToFloats(VectorInput input, const char* elements, std::span<float> floats);

/// The largest magnitude. Each of `columnRanges`, unless that is null, is raised to its number's.
[[nodiscard]] float measureRange(std::span<const float> numbers, float* columnRanges);

/// One for each of four ways to quantize.
using FourFloats = std::array<float, 4>;

/// For each factor, the sum of the squared distances from the numbers times it to the nearest integers. It adds in
/// single precision, so give it no more than `kVectorBlock` numbers.
[[nodiscard]] FourFloats measureRounding(std::span<const float> numbers, const FourFloats& factors);

/// Where each number has a range of its own: the sums of the squared distances, in steps of int8 and of int4 and each
/// times its weight, to the nearest codes. `inverses` are of the ranges. Give it no more than `kVectorBlock` numbers.
[[nodiscard]] std::array<float, 2> measureRoundingOfEach(std::span<const float> numbers, const float* inverses,
                                                         const float* weights);

constexpr float kLargestInt8 = 127;
constexpr float kLargestInt4 = 7;

} // namespace netlens
