#pragma once

#include "formats/common/layers/rules.h"

// ncnn's tensors have no axis for a batch: an image is [channels, height, width].
namespace netlens::ncnn {

/// Convolutions, pooling, resizing and detection.
[[nodiscard]] ops::OperatorRows imageRows();
/// Matrix products and normalizations.
[[nodiscard]] ops::OperatorRows layerRows();
/// Functions of elements, reductions, and changes of shape.
[[nodiscard]] ops::OperatorRows tensorRows();

/// An axis of the first input, counted from the end so that it is the same as where there is a batch.
[[nodiscard]] std::int64_t fromEnd(const ops::Call& call, const ops::Int& axis);

[[nodiscard]] std::vector<ops::Fusion> fusedActivation(const ops::Call& call);
/// Whether these settings give x * relu6(x + 3) / 6.
[[nodiscard]] bool isUsualHardSwish(const ops::Fact& slope, const ops::Fact& offset);

/// The value of a parameter that stands for "the rest" or "automatic".
constexpr std::int64_t kAutomatic = -233;

} // namespace netlens::ncnn
