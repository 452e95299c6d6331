#include "formats/coreml/compressed.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"
#include "core/base/limits.h"

#include <algorithm>
#include <cstring>

namespace netlens::coreml {
namespace {

using Places = std::vector<std::uint64_t>;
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

/// The block of each of `count` elements, from `first` on.
Places blocksOf(const Extents& blocks, const Extents& shape, std::uint64_t first, std::size_t count) {
    Places places(count);
    std::uint64_t elementsPerStep = 1;
    std::uint64_t blocksPerStep = 1;
    for (std::size_t axis = blocks.size(); axis-- > 0;) {
        const std::uint64_t run = elementsPerStep * (shape[axis] / blocks[axis]);
        for (std::size_t index = 0; blocks[axis] > 1 && index < count;) {
            const std::uint64_t runs = (first + index) / run;
            const std::uint64_t offset = runs % blocks[axis] * blocksPerStep;
            for (const auto end = std::min<std::uint64_t>(count, (runs + 1) * run - first); index < end; ++index)
                places[index] += offset;
        }
        elementsPerStep *= shape[axis];
        blocksPerStep *= blocks[axis];
    }
    return places;
}

std::vector<double> numbersAt(const Tensor& table, const Places& places) {
    const auto [least, most] = std::ranges::minmax(places);
    const std::vector<double> stretch = ElementReader(table).numbers(least, most - least + 1);
    std::vector<double> numbers(places.size());
    std::ranges::transform(places, numbers.begin(), [&, start = least](auto place) { return stretch[place - start]; });
    return numbers;
}

/// `convert` turns the codes from a position on into the weight's numbers.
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
        Places places = blocksOf(palettes.blocks, shape, first, numbers.size());
        for (std::size_t index = 0; index < places.size(); ++index) {
            if (!(numbers[index] >= 0 && numbers[index] < static_cast<double>(length)))
                throw Error(Text::tr("The tensor's quantization does not fit its shape."));
            places[index] = places[index] * length + static_cast<std::uint64_t>(numbers[index]);
        }
        numbers = numbersAt(palettes.numbers, places);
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
