#include "formats/tflite/sparse.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/saturate.h"

#include <algorithm>

namespace netlens::tflite {
namespace {

/// Bounds the size of the dense tensor. Real pruning keeps one element in ten or twenty.
constexpr std::uint64_t kMostBytesForEachStored = 1024;

struct IndexVector {
    Bytes bytes;
    std::size_t width = 1;

    [[nodiscard]] std::uint64_t at(std::uint64_t index) const {
        std::uint64_t number = 0;
        bytes.read(saturatingMultiply(index, width), {reinterpret_cast<char*>(&number), width});
        return number;
    }
};

/// One axis of the stored tree: an axis of the tensor, counted in blocks, or an axis inside a block.
struct Level {
    std::uint64_t size = 0;
    std::uint64_t stride = 0; ///< in the dense tensor
    bool isCompressed = false;
    IndexVector segments; ///< for each branch, where its indices start
    IndexVector indices;
};

IndexVector indexVectorOf(fb::Indices kind, const void* table, const flat::Buffer& buffer) {
    if (table == nullptr) return {Bytes::owning({})};
    if (kind == fb::Indices::Ints) return {buffer.bytesOf(static_cast<const fb::Ints*>(table)->values()), 4};
    if (kind == fb::Indices::Shorts) return {buffer.bytesOf(static_cast<const fb::Shorts*>(table)->values()), 2};
    if (kind == fb::Indices::Octets) return {buffer.bytesOf(static_cast<const fb::Octets*>(table)->values()), 1};
    return {Bytes::owning({})};
}

/// The levels of a sparse tensor, in the order in which they are stored. Empty if they do not fit the shape.
std::vector<Level> levelsOf(const Tensor& tensor, const fb::Sparsity& sparsity, const flat::Buffer& buffer) {
    const flat::Items order(sparsity.traversal_order());
    const flat::Items blockAxes(sparsity.block_axes());
    const flat::Items stored(sparsity.levels());
    const std::size_t rank = tensor.shape.size();
    if (blockAxes.size() > rank || order.size() != rank + blockAxes.size() || stored.size() != order.size()) return {};
    std::vector<std::int64_t> strides = stridesOf(tensor);
    std::vector<std::int64_t> sizes = tensor.shape;
    std::vector<Level> levels(order.size());
    // The axes inside blocks come last, and make the others coarser.
    for (std::size_t index = order.size(); index-- > 0;) {
        const fb::SparseLevel& level = *stored[index];
        const auto named = static_cast<std::size_t>(order[index]);
        const bool isInBlock = index >= rank;
        if (named >= order.size() || isInBlock != (named >= rank)) return {};
        const auto axis = isInBlock ? static_cast<std::size_t>(blockAxes[named - rank]) : named;
        if (axis >= rank || (isInBlock && (level.dense_size() < 1 || level.dense_size() > sizes[axis]))) return {};
        levels[index] = {static_cast<std::uint64_t>(isInBlock ? level.dense_size() : sizes[axis]),
                         static_cast<std::uint64_t>(strides[axis]), level.is_compressed(),
                         indexVectorOf(level.segments_type(), level.segments(), buffer),
                         indexVectorOf(level.indices_type(), level.indices(), buffer)};
        if (!isInBlock) continue;
        strides[axis] *= level.dense_size();
        sizes[axis] /= level.dense_size();
    }
    return levels;
}

struct Densifier {
    std::vector<Level> levels;
    Bytes values;
    std::size_t width;
    std::string dense;
    std::uint64_t stepsLeft = dense.size() * (levels.size() + 1);

    /// Copies the elements below one branch of the tree into `dense`. `branch` is its index among the branches at
    /// `depth`, and below the last level that of a stored element. `position` is where it starts in `dense`.
    void walk(std::size_t depth, std::uint64_t branch, std::uint64_t position) {
        if (stepsLeft == 0 || position >= dense.size() / width)
            throw Error(Text::tr("The tensor's shape or strides are not valid."));
        --stepsLeft;
        if (depth == levels.size()) return values.read(branch * width, {&dense[position * width], width});
        const Level& level = levels[depth];
        const std::uint64_t first = level.isCompressed ? level.segments.at(branch) : branch * level.size;
        const std::uint64_t end = level.isCompressed ? level.segments.at(branch + 1) : first + level.size;
        for (std::uint64_t next = first; next < end; ++next)
            walk(depth + 1, next,
                 position + (level.isCompressed ? level.indices.at(next) : next - first) * level.stride);
    }
};

} // namespace

bool densify(Tensor& tensor, const fb::Sparsity& sparsity, const flat::Buffer& buffer) {
    const std::uint64_t size = tensor.byteCount();
    const std::uint64_t most = std::min(limits::kStructureBytes, (tensor.data.size() + 1) * kMostBytesForEachStored);
    if (tensor.dtype.bits < 8 || size == 0 || size > most) return false;
    const std::vector<Level> levels = levelsOf(tensor, sparsity, buffer);
    if (levels.empty()) return false;
    tensor.encodedSize = tensor.data.size();
    for (const Level& level : levels) *tensor.encodedSize += level.segments.bytes.size() + level.indices.bytes.size();
    tensor.data = Bytes::deferred(size, [levels, size, values = tensor.data, width = tensor.dtype.bits / 8U] {
        Densifier densifier{levels, Bytes::owning(values.readAll()), width, std::string(size, '\0')};
        for (Level& level : densifier.levels) {
            for (Bytes* bytes : {&level.segments.bytes, &level.indices.bytes}) *bytes = Bytes::owning(bytes->readAll());
        }
        densifier.walk(0, 0, 0);
        return std::move(densifier.dense);
    });
    return true;
}

} // namespace netlens::tflite
