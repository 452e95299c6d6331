#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/limits.h"
#include "formats/safetensors/packed/schemes.h"

#include <cstring>

// The schemes that store a weight's codes in its own order, with a scale for each block: bitsandbytes and float8.
namespace netlens::safetensors {
namespace {

/// Gives the numbers from position `first` on.
using NumberSource = std::function<std::vector<double>(std::uint64_t first, std::size_t count)>;

Tensor floatsFrom(Str typeName, std::vector<std::int64_t> shape, NumberSource source) {
    auto fill = [source = std::move(source)](std::uint64_t first, std::span<char> out) {
        if (out.empty()) return;
        const std::vector<double> numbers = source(first, out.size() / sizeof(float));
        const std::vector<float> floats(numbers.begin(), numbers.end());
        std::memcpy(out.data(), floats.data(), out.size());
    };
    return computedTensor({typeName, Encoding::Float, 32}, std::move(shape), std::move(fill));
}

NumberSource numbersIn(const Tensor& tensor) {
    return [reader = ElementReader(tensor)](std::uint64_t first, std::size_t count) {
        return reader.numbers(first, count);
    };
}

/// Multiplies `numbers`, which start at position `first`, by a scale for each run of `length`.
void scaleRuns(std::span<double> numbers, std::uint64_t first, std::uint64_t length, const double* scales) {
    for (std::size_t at = 0; at < numbers.size(); ++scales) {
        const std::size_t end = std::min<std::uint64_t>(numbers.size(), at + length - (first + at) % length);
        for (const double scale = *scales; at < end; ++at) numbers[at] *= scale;
    }
}

NumberSource scaledInRuns(NumberSource codes, std::uint64_t length, NumberSource scales) {
    return [length, codes = std::move(codes), scales = std::move(scales)](std::uint64_t first, std::size_t count) {
        std::vector<double> numbers = codes(first, count);
        scaleRuns(numbers, first, length,
                  scales(first / length, (first + count - 1) / length + 1 - first / length).data());
        return numbers;
    };
}

bool isFloats(const Tensor* tensor, std::uint64_t count) {
    return tensor != nullptr && tensor->dtype.name.find("float") != Str::npos && tensor->elementCount() == count;
}

std::uint64_t runsIn(std::uint64_t count, std::int64_t length) {
    return (count - 1) / length + 1;
}

/// Looks up each code in `table`. With 16 entries the codes have 4 bits, and the high half of a byte comes first; else
/// they have 8.
NumberSource lookedUp(const Bytes& codes, const Tensor& table) {
    return [codes, levels = ElementReader(table)](std::uint64_t first, std::size_t count) {
        const std::vector<double> level = levels.numbers(0, levels.count());
        const std::uint64_t shift = level.size() == 16 ? 1 : 0;
        const std::string bytes =
            codes.slice(first >> shift, ((first + count - 1) >> shift) + 1 - (first >> shift)).readAll();
        std::vector<double> numbers(count);
        for (std::uint64_t i = 0, at = first & shift; i < count; ++i, ++at) {
            const auto byte = static_cast<std::uint8_t>(bytes[at >> shift]);
            const std::uint64_t isHighHalf = ~at & shift;
            numbers[i] = level[(byte >> (4 * isHighHalf)) & (level.size() - 1)];
        }
        return numbers;
    };
}

/// The scale of each of `count` blocks. With double quantization, the scales are themselves stored as 8-bit codes,
/// after their mean was subtracted.
std::optional<NumberSource> takeBnbScales(PackedWeight& weight, Json state, std::uint64_t count) {
    const Tensor* scales = weight.take("weight.absmax");
    const Tensor* outer = weight.take("weight.nested_absmax");
    if (outer == nullptr) return isFloats(scales, count) ? std::optional(numbersIn(*scales)) : std::nullopt;
    const Tensor* table = weight.take("weight.nested_quant_map");
    const std::int64_t length = state["nested_blocksize"].integer().value_or(0);
    const std::optional<double> mean = state["nested_offset"].real();
    if (scales == nullptr || scales->data.size() != count || length <= 0 || !mean || !isFloats(table, 256) ||
        !isFloats(outer, runsIn(count, length)))
        return std::nullopt;
    return [centred = scaledInRuns(lookedUp(scales->data, *table), length, numbersIn(*outer)),
            offset = static_cast<float>(*mean)](std::uint64_t first, std::size_t wanted) {
        std::vector<double> numbers = centred(first, wanted);
        for (double& number : numbers) number = static_cast<float>(number) + offset;
        return numbers;
    };
}

} // namespace

std::optional<Tensor> unpackBnb4(PackedWeight& weight, Json /*config*/) {
    // A few bytes of JSON in a tensor give the weight's shape.
    constexpr std::uint64_t kLongestState = 4096;
    const Tensor* normal = weight.take("weight.quant_state.bitsandbytes__nf4");
    const Tensor* stored = normal != nullptr ? normal : weight.take("weight.quant_state.bitsandbytes__fp4");
    if (stored == nullptr || stored->data.size() > kLongestState) return std::nullopt;
    const JsonDocument state(stored->data);
    Tensor shaped;
    for (const Json size : state.root()["shape"].items()) shaped.shape.push_back(size.integer().value_or(0));
    const std::uint64_t count = shaped.elementCount();
    const std::int64_t length = state.root()["blocksize"].integer().value_or(0);
    const Tensor* table = weight.take("weight.quant_map");
    if (count == 0 || shaped.shape.size() > limits::kRank || weight.codes().data.size() != runsIn(count, 2) ||
        length <= 0 || !isFloats(table, 16))
        return std::nullopt;
    const std::optional<NumberSource> scales = takeBnbScales(weight, state.root(), runsIn(count, length));
    if (!scales) return std::nullopt;
    return floatsFrom(normal != nullptr ? Str("bnb_nf4") : Str("bnb_fp4"), shaped.shape,
                      scaledInRuns(lookedUp(weight.codes().data, *table), length, *scales));
}

std::optional<Tensor> unpackBnb8(PackedWeight& weight, Json /*config*/) {
    const Tensor& codes = weight.codes();
    const Tensor* ranges = weight.take("SCB");
    if (codes.dtype.name != "int8" || codes.shape.size() != 2 || !isFloats(ranges, codes.shape[0])) return std::nullopt;
    // Any format but 0 is tiled for a particular GPU.
    const Tensor* layout = weight.take("weight_format");
    if (layout != nullptr && layout->data.head(1) != std::string(1, '\0')) return std::nullopt;
    const auto steps = [rowRanges = numbersIn(*ranges)](std::uint64_t first, std::size_t count) {
        std::vector<double> numbers = rowRanges(first, count);
        for (double& number : numbers) number /= 127;
        return numbers;
    };
    return floatsFrom("bnb_int8", codes.shape, scaledInRuns(numbersIn(codes), codes.shape[1], steps));
}

std::optional<Tensor> unpackFloat8(PackedWeight& weight, Json config) {
    const Tensor& codes = weight.codes();
    if (codes.dtype.name != "float8_e4m3fn" || codes.shape.size() < 2 || ElementReader(codes).count() == 0)
        return std::nullopt;
    const std::uint64_t columns = codes.shape.back();
    const std::uint64_t rows = codes.shape[codes.shape.size() - 2];
    std::vector<std::int64_t> block;
    for (const Json size : config["weight_block_size"].items()) block.push_back(size.integer().value_or(0));
    if (block.empty()) block = {static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns)};
    if (block.size() != 2 || block[0] <= 0 || block[1] <= 0) return std::nullopt;
    const std::uint64_t blocksDown = runsIn(rows, block[0]);
    const std::uint64_t blocksAcross = runsIn(columns, block[1]);
    const Tensor* scales = weight.take("_scale_inv");
    if (!isFloats(scales, codes.elementCount() / (rows * columns) * blocksDown * blocksAcross)) return std::nullopt;

    const auto scaled = [=, stored = numbersIn(codes), scalesAt = numbersIn(*scales)](std::uint64_t first,
                                                                                      std::size_t count) {
        const auto firstScaleOf = [&](std::uint64_t row) {
            return (row / rows * blocksDown + row % rows / block[0]) * blocksAcross;
        };
        std::vector<double> numbers = stored(first, count);
        const std::uint64_t start = firstScaleOf(first / columns);
        const std::vector<double> factors =
            scalesAt(start, firstScaleOf((first + count - 1) / columns) + blocksAcross - start);
        for (std::size_t at = 0; at < count;) {
            const std::uint64_t column = (first + at) % columns;
            const std::size_t length = std::min<std::uint64_t>(count - at, columns - column);
            scaleRuns(std::span(numbers).subspan(at, length), column, block[1],
                      &factors[firstScaleOf((first + at) / columns) - start + column / block[1]]);
            at += length;
        }
        return numbers;
    };
    return floatsFrom("float8_scaled", codes.shape, scaled);
}

} // namespace netlens::safetensors
