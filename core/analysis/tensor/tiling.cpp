#include "core/analysis/tensor/tiling.h"

#include "core/analysis/tensor/element_reader.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>

namespace netlens {
namespace {

/// A tile should be read in runs of at least this length. For shorter ones, a read's overhead outweighs its copying.
constexpr std::int64_t kLeastRunElements = 1536;
constexpr std::int64_t kLeastTileElements = std::int64_t{1} << 17U;
// These count one tile of each tensor together. Above the first size, only one `Tiling` works at a time.
constexpr std::int64_t kLargeTileBytes = std::int64_t{1} << 27U;
constexpr std::int64_t kMostTileBytes = std::int64_t{1} << 30U;

std::mutex& largeTilesMutex() {
    static std::mutex mutex;
    return mutex;
}

bool isCompressed(const Tensor& tensor) {
    return tensor.data.decodingCost(tensor.data.size()) > 0;
}

/// `storageOrderOf`, without the axes whose stride is 0.
std::vector<std::size_t> storedAxesOf(const Tensor& tensor) {
    std::vector<std::size_t> axes = storageOrderOf(tensor);
    std::erase_if(axes, [&](std::size_t axis) { return tensor.strides[axis] == 0; });
    return axes;
}

/// Whether its distinct elements are so few that each tile may read them all.
bool storesLittle(const Tensor& tensor) {
    std::int64_t elements = 1;
    for (const std::size_t axis : storedAxesOf(tensor)) elements *= tensor.shape[axis];
    return elements <= kLeastTileElements;
}

} // namespace

std::vector<std::int64_t> withoutUnitAxes(std::vector<std::int64_t> shape) {
    std::erase(shape, 1);
    return shape;
}

std::vector<std::size_t> storageOrderOf(const Tensor& tensor) {
    const std::vector<std::int64_t> strides = stridesOf(tensor);
    std::vector<std::size_t> axes(strides.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::ranges::stable_sort(axes, std::greater(), [&](std::size_t axis) {
        return tensor.shape[axis] > 1 && strides[axis] != 0 ? std::abs(strides[axis]) : INT64_MAX;
    });
    return axes;
}

Tiling::Tiling(std::span<const Tensor> tensors, Order order) {
    // This throws for a tensor that cannot be read.
    for (const Tensor& tensor : tensors) static_cast<void>(ElementReader(tensor));
    const auto strided = std::ranges::find_if(tensors, [](const Tensor& tensor) { return !tensor.strides.empty(); });
    m_shape = withoutUnitAxes((strided == tensors.end() ? tensors.front() : *strided).shape);
    m_tile.assign(m_shape.size(), 1);
    if (tensors.front().elementCount() == 0) {
        m_shape = {0};
        m_tile = {1};
        return;
    }
    std::vector<Tensor> large;
    std::int64_t width = 0;
    for (const Tensor& tensor : tensors) {
        width += static_cast<std::int64_t>(elementWidth(tensor.dtype));
        if (Tensor common = inCommonShape(tensor); !storesLittle(common)) large.push_back(std::move(common));
    }
    // The tiles follow the storage order of one tensor. A compressed one is preferred, since it has no other order.
    std::stable_partition(large.begin(), large.end(), isCompressed);
    const bool followsTensor = order == Order::Any && !large.empty();
    m_axes = storageOrderOf(followsTensor ? large.front() : Tensor{.shape = m_shape});
    for (const Tensor& tensor : large) {
        const Axes axes = storedAxesOf(tensor);
        const bool isInOrder = std::equal(axes.rbegin(), axes.rend(), m_axes.rbegin());
        lengthenRuns(axes, isCompressed(tensor) && !isInOrder ? INT64_MAX : kLeastRunElements);
    }
    if (!followsTensor || isCompressed(large.front())) {
        // Make each tile contiguous in that order: it takes all of each axis that lies inside one along which it
        // extends.
        bool isInside = false;
        for (const std::size_t axis : m_axes) {
            if (isInside) m_tile[axis] = m_shape[axis];
            isInside = m_tile[axis] > 1;
        }
    }
    // Grow tiles that are too small, and then shrink those that are too large.
    for (std::int64_t run = 2; run <= kLeastTileElements && tileElements() < kLeastTileElements; run *= 2)
        lengthenRuns(m_axes, run);
    for (const std::size_t axis : m_axes) {
        const std::int64_t others = tileElements() / m_tile[axis];
        m_tile[axis] = std::clamp<std::int64_t>(kMostTileBytes / width / others, 1, m_tile[axis]);
    }
    if (tileElements() * width > kLargeTileBytes) m_largeTilesLock = std::unique_lock(largeTilesMutex());
}

Tensor Tiling::inCommonShape(const Tensor& tensor) const {
    Tensor common{.dtype = tensor.dtype,
                  .shape = m_shape,
                  .offset = tensor.offset,
                  .data = tensor.data,
                  .bigEndian = tensor.bigEndian};
    for (std::size_t axis = 0; axis < tensor.strides.size(); ++axis) {
        if (tensor.shape[axis] != 1) common.strides.push_back(tensor.strides[axis]);
    }
    common.strides = stridesOf(common);
    return common;
}

/// Grows the tile along these axes, the last first, until it holds a run of this many elements.
void Tiling::lengthenRuns(const Axes& axes, std::int64_t elements) {
    for (auto axis = axes.rbegin(); axis != axes.rend() && elements > 1; ++axis) {
        // Equal parts leave no sliver at the end.
        const std::int64_t parts = std::max<std::int64_t>(m_shape[*axis] / elements, 1);
        m_tile[*axis] = std::max(m_tile[*axis], (m_shape[*axis] + parts - 1) / parts);
        elements /= m_shape[*axis];
    }
}

std::int64_t Tiling::tileElements() const {
    return std::accumulate(m_tile.begin(), m_tile.end(), std::int64_t{1}, std::multiplies());
}

std::uint64_t Tiling::count() const {
    std::uint64_t tiles = 1;
    for (std::size_t axis = 0; axis < m_shape.size(); ++axis)
        tiles *= (m_shape[axis] + m_tile[axis] - 1) / m_tile[axis];
    return tiles;
}

Tensor Tiling::tileOf(const Tensor& tensor, std::uint64_t index) const {
    const Tensor whole = inCommonShape(tensor);
    Tensor tile = whole;
    for (std::size_t place = m_axes.size(); place-- > 0;) {
        const std::size_t axis = m_axes[place];
        const std::int64_t tiles = (m_shape[axis] + m_tile[axis] - 1) / m_tile[axis];
        const std::int64_t start = static_cast<std::int64_t>(index % tiles) * m_tile[axis];
        index /= tiles;
        tile.shape[place] = std::min(m_tile[axis], m_shape[axis] - start);
        tile.strides[place] = whole.strides[axis];
        tile.offset += start * whole.strides[axis];
    }
    return tile;
}

} // namespace netlens
