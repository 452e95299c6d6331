#pragma once

#include "core/model/builder.h"

// The weights that quantized, palettized and sparse tensors stand for. Each is worked out, as 32-bit floats, when its
// elements are read. It has no data if a part has none, or does not fit.
namespace netlens::coreml {

/// Numbers of which each serves a block of a weight.
struct BlockTable {
    Tensor numbers;
    std::vector<std::int64_t> blocks; ///< how many lie along each axis of the weight; none is one block
};

/// `(code - zero point) * scale + bias`, where either of the last two may be absent.
[[nodiscard]] Tensor affineWeight(const Tensor& codes, const BlockTable& scales,
                                  const std::optional<BlockTable>& zeroPoints, const std::optional<BlockTable>& biases);
/// Each block has a palette of equal length.
[[nodiscard]] Tensor palettizedWeight(const Tensor& codes, const BlockTable& palettes);
/// `mask` has one bit for each element, which is set where the next of `values` goes.
[[nodiscard]] Tensor sparseWeight(const Tensor& mask, const Tensor& values);

/// Adds such a weight, which stands for `parts`, the one with its codes first. They become buffers.
[[nodiscard]] TensorId addCompressed(Tensor weight, std::string_view name, const std::vector<TensorId>& parts,
                                     ModelBuilder& builder);

} // namespace netlens::coreml
