#pragma once

#include "core/model/model.h"

// Other ways to see a dense tensor's elements. Each result is a tensor again, which `ElementReader` reads like any
// other, and which may have strides. Making one reads nothing. They throw `Error` if the tensor cannot be read.
namespace netlens {

/// A row-major tensor whose elements, of whole bytes, come from `fill`: on any thread, from position `first` on.
[[nodiscard]] Tensor computedTensor(DType dtype, std::vector<std::int64_t> shape,
                                    std::function<void(std::uint64_t first, std::span<char> out)> fill);

/// The real numbers, as float32, that a quantized tensor stands for.
[[nodiscard]] Tensor dequantized(const Model& model, const Tensor& tensor);

// Of a complex tensor.
[[nodiscard]] Tensor realPart(const Tensor& tensor);
[[nodiscard]] Tensor imaginaryPart(const Tensor& tensor);
[[nodiscard]] Tensor magnitudes(const Tensor& tensor);

/// A tensor whose elements are pairs of 4-bit floats, with its last dimension doubled; any other as it is.
[[nodiscard]] Tensor unpaired(const Tensor& tensor);
/// The shape of `unpaired(tensor)`, to which the positions in a survey's findings refer. Throws nothing.
[[nodiscard]] std::vector<std::int64_t> unpairedShapeOf(const Tensor& tensor);

/// Which two dimensions a matrix shows, and where it lies along the others.
struct Slice {
    int rowAxis = -1; ///< -1 for a single row, or column
    int columnAxis = -1;
    std::vector<std::int64_t> index; ///< one for each dimension; those of the two axes are not used

    bool operator==(const Slice&) const = default;
};

/// The first slice over the last two dimensions longer than 1.
[[nodiscard]] Slice firstSlice(std::span<const std::int64_t> shape);

/// A tensor of rank 2. The slice must lie within the tensor.
[[nodiscard]] Tensor matrixOf(const Tensor& tensor, const Slice& slice);

/// Rows and columns of a matrix from `matrixOf`, which must hold them.
[[nodiscard]] Tensor windowOf(Tensor matrix, std::int64_t row, std::int64_t column, std::int64_t rows,
                              std::int64_t columns);

} // namespace netlens
