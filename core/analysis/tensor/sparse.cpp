#include "core/analysis/tensor/sparse.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/saturate.h"

#include <algorithm>
#include <numeric>

namespace netlens {
namespace {

constexpr std::uint64_t kMostSparseElements = 100'000'000;
constexpr std::uint64_t kFreeSparseBytes = std::uint64_t{4} << 20U;

void requireFit(bool fits) {
    if (!fits) throw Error(Text::tr("The sparse tensor's indices do not fit its values or its shape."));
}

const Tensor& sparsePart(const Model& model, TensorId id) {
    if (id == kNone) throw Error(Text::tr("The file does not hold this tensor's values."));
    const Tensor& part = model.tensors[id];
    if (ElementReader(part).count() > kMostSparseElements) {
        throw Error(Text::tr("The sparse tensor stores more than {} elements, which is the limit.",
                             formatCount(kMostSparseElements)));
    }
    // The parts are read whole, so strides of 0 must not make them larger than the file.
    if (part.byteCount() > std::max(part.data.size(), kFreeSparseBytes)) {
        throw Error(Text::tr("The tensor claims {0} elements but stores only {1}.", formatCount(part.elementCount()),
                             formatBytes(part.data.size())));
    }
    return part;
}

std::vector<double> allIndices(const Tensor& part) {
    requireFit(isInteger(part.dtype));
    return ElementReader(part).numbers(0, part.elementCount());
}

std::uint64_t indexBelow(double index, std::uint64_t limit) {
    requireFit(index >= 0 && index < static_cast<double>(limit));
    return static_cast<std::uint64_t>(index);
}

std::uint64_t productOf(std::span<const std::int64_t> sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{1}, saturatingMultiply);
}

// Both layouts give the dense position of each of the `count` stored values, in the order of the values. Trailing
// dimensions may be dense, so that an entry is a run of values.

std::vector<std::uint64_t> coordinatePositions(const Model& model, const Tensor& tensor, const SparseParts& parts,
                                               std::uint64_t count) {
    const Tensor& part = sparsePart(model, parts.indices);
    requireFit(part.shape.size() == 2 && part.shape[0] <= std::ssize(tensor.shape));
    const std::size_t axes = part.shape[0];
    const std::size_t entries = part.shape[1];
    const std::uint64_t run = productOf(std::span(tensor.shape).subspan(axes));
    requireFit(saturatingMultiply(entries, run) == count);
    const std::vector<double> indices = allIndices(part);
    std::vector<std::uint64_t> positions;
    positions.reserve(count);
    for (std::size_t entry = 0; entry < entries; ++entry) {
        std::uint64_t place = 0;
        for (std::size_t axis = 0; axis < axes; ++axis)
            place = place * tensor.shape[axis] + indexBelow(indices[axis * entries + entry], tensor.shape[axis]);
        for (std::uint64_t i = 0; i < run; ++i) positions.push_back(place * run + i);
    }
    return positions;
}

/// A batch of matrices, each cut into blocks; the layouts without blocks have ones of 1×1.
struct BlockGrid {
    std::uint64_t batches = 1;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    std::uint64_t run = 1; ///< the elements of the trailing dense dimensions
    std::uint64_t blockRows = 1;
    std::uint64_t blockColumns = 1;

    void addBlock(std::uint64_t batch, std::uint64_t row, std::uint64_t column,
                  std::vector<std::uint64_t>& positions) const {
        for (std::uint64_t line = 0; line < blockRows; ++line) {
            const std::uint64_t start =
                ((batch * rows + row * blockRows + line) * columns + column * blockColumns) * run;
            for (std::uint64_t i = 0; i < blockColumns * run; ++i) positions.push_back(start + i);
        }
    }
};

BlockGrid gridOf(std::span<const std::int64_t> shape, std::size_t batchAxes, const Tensor& values, bool blocked) {
    requireFit(batchAxes + 2 <= shape.size() && (!blocked || batchAxes + 3 <= values.shape.size()));
    BlockGrid grid{productOf(shape.first(batchAxes)), static_cast<std::uint64_t>(shape[batchAxes]),
                   static_cast<std::uint64_t>(shape[batchAxes + 1]), productOf(shape.subspan(batchAxes + 2))};
    if (blocked) {
        grid.blockRows = values.shape[batchAxes + 1];
        grid.blockColumns = values.shape[batchAxes + 2];
    }
    return grid;
}

std::vector<std::uint64_t> compressedPositions(const Model& model, const Tensor& tensor, const SparseParts& parts,
                                               std::uint64_t count) {
    using enum SparseParts::Layout;
    const Tensor& startsPart = sparsePart(model, parts.compressed);
    requireFit(!startsPart.shape.empty());
    const BlockGrid grid = gridOf(tensor.shape, startsPart.shape.size() - 1, model.tensors[parts.values],
                                  parts.layout == Bsr || parts.layout == Bsc);
    const bool byRow = parts.layout == Csr || parts.layout == Bsr;
    const std::uint64_t lines = byRow ? grid.rows / grid.blockRows : grid.columns / grid.blockColumns;
    const std::uint64_t across = byRow ? grid.columns / grid.blockColumns : grid.rows / grid.blockRows;
    const std::vector<double> starts = allIndices(startsPart);
    const std::vector<double> plain = allIndices(sparsePart(model, parts.indices));
    const std::uint64_t entries = plain.size() / grid.batches;
    requireFit(starts.size() == grid.batches * (lines + 1) && plain.size() == grid.batches * entries &&
               saturatingMultiply(plain.size() * grid.blockRows * grid.blockColumns, grid.run) == count);

    std::vector<std::uint64_t> positions;
    positions.reserve(count);
    for (std::uint64_t batch = 0; batch < grid.batches; ++batch) {
        const std::span bounds(&starts[batch * (lines + 1)], lines + 1);
        requireFit(bounds.front() == 0 && bounds.back() == static_cast<double>(entries) &&
                   std::ranges::is_sorted(bounds));
        for (std::uint64_t entry = 0, line = 0; entry < entries; ++entry) {
            while (bounds[line + 1] <= static_cast<double>(entry)) ++line;
            const std::uint64_t other = indexBelow(plain[batch * entries + entry], across);
            grid.addBlock(batch, byRow ? line : other, byRow ? other : line, positions);
        }
    }
    return positions;
}

} // namespace

SparseElements readSparse(const Model& model, const Tensor& tensor, ProgressShare progress) {
    const SparseParts parts = tensor.sparse.value_or(SparseParts{});
    const ElementReader reader(sparsePart(model, parts.values));
    const std::size_t width = reader.width();
    const DType dtype{reader.dtype().name, reader.dtype().encoding, static_cast<std::uint16_t>(width * 8)};
    // Checking the dense form's shape keeps the arithmetic on positions from overflowing.
    const std::uint64_t denseCount = ElementReader(computedTensor(dtype, tensor.shape, {})).count();
    requireFit(denseCount != 0 || reader.count() == 0);

    std::vector<std::uint64_t> positions;
    if (reader.count() != 0) {
        const auto locate = parts.layout == SparseParts::Layout::Coo ? coordinatePositions : compressedPositions;
        positions = locate(model, tensor, parts, reader.count());
    }
    progress.report(1, 3);
    std::vector<std::uint32_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(positions)) std::ranges::stable_sort(order, {}, [&](auto i) { return positions[i]; });
    progress.report(2, 3);

    std::vector<char> stored(reader.count() * width);
    reader.read(0, stored);
    SparseElements elements;
    std::string values;
    for (const std::size_t i : order) {
        if (!elements.positions.empty() && elements.positions.back() == positions[i]) {
            addElement(dtype, &values[values.size() - width], &stored[i * width]);
        } else {
            elements.positions.push_back(positions[i]);
            values.append(&stored[i * width], width);
        }
    }
    elements.values = {
        .dtype = dtype, .shape = {std::ssize(elements.positions)}, .data = Bytes::owning(std::move(values))};
    return elements;
}

Tensor densified(const std::shared_ptr<const SparseElements>& elements, std::vector<std::int64_t> shape) {
    const auto fill = [elements](std::uint64_t first, std::span<char> out) {
        const std::size_t width = elementWidth(elements->values.dtype);
        const std::vector<std::uint64_t>& positions = elements->positions;
        std::ranges::fill(out, 0);
        for (auto at = std::ranges::lower_bound(positions, first);
             at != positions.end() && *at < first + out.size() / width; ++at)
            elements->values.data.read((at - positions.begin()) * width, out.subspan((*at - first) * width, width));
    };
    return computedTensor(elements->values.dtype, std::move(shape), fill);
}

} // namespace netlens
