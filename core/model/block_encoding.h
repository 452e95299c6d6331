#pragma once

#include "core/model/tensor.h"

namespace netlens {

/// A quantization that packs a fixed number of elements, with their own scales, into each block of bytes.
struct BlockEncoding {
    Str name; ///< shown as the dtype
    std::uint32_t elements = 0;
    std::uint32_t bytes = 0;
    /// Writes the `elements` numbers of the block that starts at `block`.
    void (*decode)(const char* block, float* numbers) = nullptr;
};

/// Makes `blocks`, in row-major order, the data of a tensor that has its shape. Everything that reads elements then
/// sees 32-bit floats, which are decoded as they are read, and totals count the size of the blocks.
void setBlockData(Tensor& tensor, const BlockEncoding& encoding, const Bytes& blocks);

} // namespace netlens
