#pragma once

#include "core/model/tensor.h"

// Some schemes store a matrix by its columns, so that reading one row touches all of its bytes. Those are decoded in
// bands of many rows, of which the last few are kept.
namespace netlens::safetensors {

/// The bands that were decoded last. One cache serves all the tensors of a model, on any thread.
class BandCache;
[[nodiscard]] std::shared_ptr<BandCache> makeBandCache();

struct Band {
    std::int64_t matrix = 0;   ///< in a stack of them
    std::int64_t firstRow = 0; ///< a multiple of 32
    std::int64_t rows = 0;
};

/// Writes a band's numbers in row-major order. Throws `Error`.
using BandDecoder = std::function<void(const Band& band, float* numbers)>;

/// A matrix, or with three dimensions a stack of them, that reads as 32-bit floats and shows `typeName` as its type.
/// Nothing if it is empty, or its rows are too long for a band to be small.
[[nodiscard]] std::optional<Tensor> bandedTensor(Str typeName, std::vector<std::int64_t> shape,
                                                 std::shared_ptr<BandCache> cache, BandDecoder decode);

} // namespace netlens::safetensors
