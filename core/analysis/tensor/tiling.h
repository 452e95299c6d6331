#pragma once

#include "core/model/tensor.h"

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

namespace netlens {

[[nodiscard]] std::vector<std::int64_t> withoutUnitAxes(std::vector<std::int64_t> shape);

/// The axes from the outermost in the tensor's bytes to the innermost.
[[nodiscard]] std::vector<std::size_t> storageOrderOf(const Tensor& tensor);

/// Cuts tensors into the same tiles, so that each tensor is read in long pieces however their strides differ.
///
/// Compressed bytes can only be read from front to back. Where that is not the order of the tiles, these grow to 1 GiB
/// in all, and each takes a pass over the bytes. To bound the memory, one `Tiling` with large tiles waits for another.
class Tiling {
public:
    enum class Order : std::uint8_t {
        Any,      ///< the tiles, and the elements in each, come in whatever order is quickest to read
        RowMajor, ///< each tile has the elements that follow those of the tile before
    };

    /// The tensors, at least one, must have equally many elements, and those with strides the same shape but for axes
    /// of size 1. Throws as `ElementReader` does.
    Tiling(std::span<const Tensor> tensors, Order order);

    [[nodiscard]] std::uint64_t count() const;
    /// The tile `index`, as a view. `tensor` must be one of the constructor's, or have the same shape.
    [[nodiscard]] Tensor tileOf(const Tensor& tensor, std::uint64_t index) const;

private:
    using Axes = std::vector<std::size_t>;

    [[nodiscard]] Tensor inCommonShape(const Tensor& tensor) const;
    void lengthenRuns(const Axes& axes, std::int64_t elements);
    [[nodiscard]] std::int64_t tileElements() const;

    std::vector<std::int64_t> m_shape; ///< that of the tensors, without axes of size 1
    std::vector<std::int64_t> m_tile;  ///< the shape of a tile; those at the end of an axis may be smaller
    Axes m_axes;                       ///< of `m_shape`, in the order in which a tile has them
    std::unique_lock<std::mutex> m_largeTilesLock;
};

} // namespace netlens
