#include "formats/coreml/compressed.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"
#include "core/base/limits.h"

#include <algorithm>
#include <cstring>

namespace netlens::coreml {
namespace {

using Indices = std::vector<std::uint64_t>;
using Extents = std::vector<std::int64_t>;

bool isReadable(const Tensor& tensor) {
    return !tensor.data.missing() && tensor.dtype.bits > 0 && tensor.data.size() >= tensor.byteCount();
}

std::uint64_t blockCount(const BlockTable& table) {
    return Tensor{.shape = table.blocks}.elementCount();
}

bool fits(const BlockTable& table, const Extents& shape) {
    const auto divides = [](std::int64_t blocks, std::int64_t size) {
        return blocks > 0 && size >= blocks && size % blocks == 0;
    };
    return isReadable(table.numbers) && (table.blocks.empty() || std::ranges::equal(table.blocks, shape, divides)) &&
           table.numbers.elementCount() > 0 && table.numbers.elementCount() % blockCount(table) == 0;
}

/// The index of the block that each of `count` elements lies in, from the element `first` on.
Indices blocksOf(const Extents& blocks, const Extents& shape, std::uint64_t first, std::size_t count) {
    Indices indices(count);
    std::uint64_t elementsPerStep = 1;
    std::uint64_t blocksPerStep = 1;
    for (std::size_t axis = blocks.size(); axis-- > 0;) {
        const std::uint64_t run = elementsPerStep * (shape[axis] / blocks[axis]);
        for (std::size_t index = 0; blocks[axis] > 1 && index < count;) {
            const std::uint64_t runs = (first + index) / run;
            const std::uint64_t offset = runs % blocks[axis] * blocksPerStep;
            for (const auto end = std::min<std::uint64_t>(count, (runs + 1) * run - first); index < end; ++index)
                indices[index] += offset;
        }
        elementsPerStep *= shape[axis];
        blocksPerStep *= blocks[axis];
    }
    return indices;
}

std::vector<double> numbersAt(const Tensor& table, const Indices& indices) {
    const auto [least, most] = std::ranges::minmax(indices);
    const std::vector<double> covered = ElementReader(table).numbers(least, most - least + 1);
    std::vector<double> numbers(indices.size());
    std::ranges::transform(indices, numbers.begin(), [&, start = least](auto place) { return covered[place - start]; });
    return numbers;
}

/// A weight that is computed as it is read. `convert` gets the codes from the element `first` on, and replaces them
/// with the weight's numbers.
Tensor decoded(const Tensor& codes, Str dtype, bool canRead,
               const std::function<void(std::uint64_t first, std::vector<double>& numbers)>& convert) {
    const DType floats{dtype, Encoding::Float, 32};
    if (!canRead || !isReadable(codes)) return {.dtype = floats, .shape = codes.shape};
    return computedTensor(floats, codes.shape, [codes, convert](std::uint64_t first, std::span<char> out) {
        if (out.empty()) return;
        std::vector<double> numbers = ElementReader(codes).numbers(first, out.size() / sizeof(float));
        convert(first, numbers);
        const std::vector<float> narrowed(numbers.begin(), numbers.end());
        std::memcpy(out.data(), narrowed.data(), out.size());
    });
}

} // namespace

Tensor affineWeight(const Tensor& codes, const BlockTable& scales, const std::optional<BlockTable>& zeroPoints,
                    const std::optional<BlockTable>& biases) {
    const Extents& shape = codes.shape;
    const bool canRead =
        fits(scales, shape) && (!zeroPoints || fits(*zeroPoints, shape)) && (!biases || fits(*biases, shape));
    return decoded(codes, "quantized", canRead, [=](std::uint64_t first, std::vector<double>& numbers) {
        const auto apply = [&](const BlockTable& table, auto combine) {
            const std::vector<double> terms =
                numbersAt(table.numbers, blocksOf(table.blocks, shape, first, numbers.size()));
            std::ranges::transform(numbers, terms, numbers.begin(), combine);
        };
        if (zeroPoints) apply(*zeroPoints, std::minus());
        apply(scales, std::multiplies());
        if (biases) apply(*biases, std::plus());
    });
}

Tensor palettizedWeight(const Tensor& codes, const BlockTable& palettes) {
    const Extents& shape = codes.shape;
    return decoded(codes, "palettized", fits(palettes, shape), [=](std::uint64_t first, std::vector<double>& numbers) {
        const std::uint64_t length = palettes.numbers.elementCount() / blockCount(palettes);
        Indices indices = blocksOf(palettes.blocks, shape, first, numbers.size());
        for (std::size_t index = 0; index < indices.size(); ++index) {
            if (!(numbers[index] >= 0 && numbers[index] < static_cast<double>(length)))
                throw Error(Text::tr("The tensor's quantization does not fit its shape."));
            indices[index] = indices[index] * length + static_cast<std::uint64_t>(numbers[index]);
        }
        numbers = numbersAt(palettes.numbers, indices);
    });
}

Tensor sparseWeight(const Tensor& mask, const Tensor& values) {
    Tensor weight{.dtype = {"sparse", Encoding::Float, 32}, .shape = mask.shape};
    if (!isReadable(mask) || !isReadable(values) || weight.byteCount() > limits::kStructureBytes) return weight;
    weight.data = Bytes::deferred(weight.byteCount(), [mask, values] {
        std::string isSet(mask.elementCount(), '\0');
        ElementReader(mask).read(0, isSet);
        const auto count = isSet.size() - static_cast<std::size_t>(std::ranges::count(isSet, '\0'));
        if (count > values.elementCount()) throw Error(Text::tr("The tensor's shape or strides are not valid."));
        const std::vector<double> numbers = ElementReader(values).numbers(0, count);
        std::string dense(isSet.size() * sizeof(float), '\0');
        for (std::size_t index = 0, next = 0; index < isSet.size(); ++index) {
            const float number = isSet[index] != 0 ? static_cast<float>(numbers[next++]) : 0;
            std::memcpy(&dense[index * sizeof number], &number, sizeof number);
        }
        return dense;
    });
    return weight;
}

TensorId addCompressed(Tensor weight, std::string_view name, const std::vector<TensorId>& parts,
                       ModelBuilder& builder) {
    weight.name = builder.intern(name);
    for (const TensorId id : parts) {
        Tensor& part = builder.tensor(id);
        part.role = Tensor::Role::Buffer;
        // A palette may be quantized in its turn.
        if (part.wrapped.empty()) weight.wrapped.push_back(id);
        weight.wrapped.insert(weight.wrapped.end(), part.wrapped.begin(), part.wrapped.end());
    }
    return builder.addTensor(std::move(weight));
}

} // namespace netlens::coreml
