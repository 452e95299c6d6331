#pragma once

#include "core/model/tensor.h"

namespace netlens::pytorch {

/// A rectangular part of a tensor, which one rank saved.
struct TensorChunk {
    std::vector<std::int64_t> offsets;
    std::vector<std::int64_t> sizes;
    Bytes saved; ///< a `torch.save` file of it
};

/// The bytes of `whole`, in row-major order, from its chunks. A chunk's file is not looked into until its elements are
/// read. Missing unless the chunks lie within the tensor and add up to it.
[[nodiscard]] Bytes joinChunks(const Tensor& whole, std::vector<TensorChunk> chunks);

} // namespace netlens::pytorch
