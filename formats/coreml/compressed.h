#pragma once

#include "core/model/builder.h"

// The weights that quantized, palettized and sparse tensors stand for. Each is worked out, as 32-bit floats, when its
// elements are read. It has no data if a part has none, or does not fit.
namespace netlens::coreml {

/// Scales, zero points, biases or palettes, with one entry for each block of a weight.
struct BlockTable {
    Tensor numbers;
    std::vector<std::int64_t> blocks; ///< how many blocks lie along each axis of the weight; empty for one block
};

/// `(code - zero point) * scale + bias`, where either of the last two may be absent.
[[nodiscard]] Tensor affineWeight(const Tensor& codes, const BlockTable& scales,
                                  const std::optional<BlockTable>& zeroPoints, const std::optional<BlockTable>& biases);
/// `palette[code]`. Each block has a palette of its own, and all are equally long.
[[nodiscard]] Tensor palettizedWeight(const Tensor& codes, const BlockTable& palettes);
/// `mask` has one bit for each element, which is set where the next of `values` goes.
[[nodiscard]] Tensor sparseWeight(const Tensor& mask, const Tensor& values);

/// Adds such a weight. `parts` are the stored tensors that it is made from, with the codes first; they become buffers.
[[nodiscard]] TensorId addCompressed(Tensor weight, std::string_view name, const std::vector<TensorId>& parts,
                                     ModelBuilder& builder);

} // namespace netlens::coreml
