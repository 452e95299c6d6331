#include "formats/pytorch/checkpoint/chunked_tensor.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/load_budget.h"
#include "core/base/saturate.h"
#include "formats/pytorch/pickle/tensors.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <mutex>

namespace netlens::pytorch {
namespace {

/// A chunk at its place in the whole tensor. Both are row-major, so the elements that the chunk gives to a range of the
/// whole are consecutive in the chunk.
class PlacedChunk {
public:
    PlacedChunk(TensorChunk chunk, const Tensor& whole)
        : m_chunk(std::move(chunk)), m_dtype(whole.dtype), m_wholeStrides(stridesOf(whole)),
          m_ownStrides(stridesOf({.shape = m_chunk.sizes})) {}

    /// `out` is the elements of the whole tensor from `first` on. Fills in those that belong to this chunk.
    void fill(std::uint64_t first, std::span<char> out) {
        const std::size_t width = elementWidth(m_dtype);
        const std::uint64_t start = countBefore(first);
        const std::uint64_t end = countBefore(first + out.size() / width);
        if (start == end) return;
        std::vector<char> elements((end - start) * width);
        reader().read(start, elements);
        const std::uint64_t rowLength = m_chunk.sizes.empty() ? 1 : m_chunk.sizes.back();
        for (std::uint64_t at = start; at < end;) {
            const std::uint64_t count = std::min(end - at, rowLength - at % rowLength);
            std::memcpy(&out[(positionOf(at) - first) * width], &elements[(at - start) * width], count * width);
            at += count;
        }
    }

private:
    /// How many of its elements lie before a position of the whole.
    [[nodiscard]] std::uint64_t countBefore(std::uint64_t position) const {
        std::uint64_t count = 0;
        for (std::size_t axis = 0; axis < m_wholeStrides.size(); ++axis) {
            const std::int64_t index =
                static_cast<std::int64_t>(position / m_wholeStrides[axis]) - m_chunk.offsets[axis];
            count += std::clamp<std::int64_t>(index, 0, m_chunk.sizes[axis]) * m_ownStrides[axis];
            if (index < 0 || index >= m_chunk.sizes[axis]) return count;
            position %= m_wholeStrides[axis];
        }
        return count + position;
    }

    /// The position in the whole tensor of the chunk's element number `own`.
    [[nodiscard]] std::uint64_t positionOf(std::uint64_t own) const {
        std::uint64_t position = 0;
        for (std::size_t axis = 0; axis < m_wholeStrides.size(); ++axis) {
            position += (m_chunk.offsets[axis] + own / m_ownStrides[axis]) * m_wholeStrides[axis];
            own %= m_ownStrides[axis];
        }
        return position;
    }

    const ElementReader& reader() {
        const std::scoped_lock lock(m_mutex);
        if (m_reader) return *m_reader;
        const LoadBudget budget(m_chunk.saved.size());
        const Progress unwatched;
        ModelBuilder scratch;
        if (const std::optional<Archive> archive = Archive::open(m_chunk.saved)) {
            const pickle::Pickle content(archive->require("data.pkl"), unwatched);
            const TensorId id = pickle::TensorReader(pickle::storagesIn(*archive, "data/"), scratch, unwatched)
                                    .add(content.root(), {}, Tensor::Role::Parameter);
            if (id != kNone && scratch.tensor(id).dtype == m_dtype && scratch.tensor(id).shape == m_chunk.sizes)
                return m_reader.emplace(scratch.tensor(id));
        }
        throw Error(Text::tr("A part of the tensor is not stored as the checkpoint's .metadata says."));
    }

    TensorChunk m_chunk;
    DType m_dtype;
    std::vector<std::int64_t> m_wholeStrides;
    std::vector<std::int64_t> m_ownStrides;
    std::mutex m_mutex;
    std::optional<ElementReader> m_reader;
};

bool liesWithin(const TensorChunk& chunk, const std::vector<std::int64_t>& shape) {
    if (chunk.offsets.size() != shape.size() || chunk.sizes.size() != shape.size()) return false;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (chunk.offsets[axis] < 0 || chunk.sizes[axis] < 0 || chunk.offsets[axis] > shape[axis] ||
            chunk.sizes[axis] > shape[axis] - chunk.offsets[axis])
            return false;
    }
    return true;
}

} // namespace

Bytes joinChunks(const Tensor& whole, std::vector<TensorChunk> chunks) {
    const std::size_t width = elementWidth(whole.dtype);
    const auto placed = std::make_shared<std::deque<PlacedChunk>>();
    std::uint64_t covered = 0;
    for (TensorChunk& chunk : chunks) {
        const std::uint64_t count = Tensor{.shape = chunk.sizes}.elementCount();
        if (count == 0) continue;
        if (!liesWithin(chunk, whole.shape) || saturatingMultiply(count, width) > chunk.saved.size()) return {};
        covered = saturatingAdd(covered, count);
        placed->emplace_back(std::move(chunk), whole);
    }
    if (covered != whole.elementCount() || whole.dtype.bits < 8) return {};
    const auto fill = [placed](std::uint64_t first, std::span<char> out) {
        // Only the count of elements was checked, so chunks that overlap leave others unfilled.
        std::ranges::fill(out, 0);
        for (PlacedChunk& chunk : *placed) chunk.fill(first, out);
    };
    return computedTensor(whole.dtype, whole.shape, fill).data;
}

} // namespace netlens::pytorch
