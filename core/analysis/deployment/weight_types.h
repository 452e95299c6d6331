#pragma once

#include "core/analysis/deployment/quantization.h"
#include "core/analysis/tensor/numbers.h"

#include <span>

namespace netlens {

/// Whether it is one of the narrow types in which quantized numbers are kept.
[[nodiscard]] bool isQuantized(const DType& dtype);

/// The weights that the nodes read. A tensor's scheme is its own, or that of the node that dequantizes it.
[[nodiscard]] std::vector<WeightType> weightTypesOf(const Model& model, std::span<const NodeId> nodes);

} // namespace netlens
