#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"
#include "core/base/words.h"
#include "formats/safetensors/packed/schemes.h"

#include <array>
#include <utility>

// The schemes that store a weight transposed: GPTQ, AWQ and MXFP4.
namespace netlens::safetensors {
namespace {

/// A stored matrix, of which a band of a weight needs some columns.
class StoredMatrix {
public:
    explicit StoredMatrix(const Tensor& tensor) : m_matrix(matrixOf(tensor, {0, 1, {0, 0}})) {}

    /// In row-major order. `T` has the elements' size.
    template <typename T>
    [[nodiscard]] std::vector<T> columns(std::int64_t first, std::int64_t count) const {
        const ElementReader reader = readerOf(first, count);
        std::vector<T> elements(reader.count());
        reader.read(0, {reinterpret_cast<char*>(elements.data()), reader.count() * sizeof(T)});
        return elements;
    }

    [[nodiscard]] std::vector<double> numbersOfColumns(std::int64_t first, std::int64_t count) const {
        const ElementReader reader = readerOf(first, count);
        return reader.numbers(0, reader.count());
    }

private:
    [[nodiscard]] ElementReader readerOf(std::int64_t first, std::int64_t count) const {
        return ElementReader(windowOf(m_matrix, 0, first, m_matrix.shape[0], count));
    }

    Tensor m_matrix;
};

bool isMatrixOf(const Tensor* tensor, std::string_view type) {
    return tensor != nullptr && tensor->shape.size() == 2 && tensor->elementCount() > 0 &&
           tensor->dtype.name.find(type) != std::string_view::npos;
}

/// What GPTQ and AWQ have beside their codes: for each group of inputs and each output, a scale and a zero point.
struct GroupParameters {
    StoredMatrix scales;
    StoredMatrix zeros; ///< packed into 32-bit words along the outputs
    std::int64_t groups;
    std::int64_t outputs;
    std::int64_t bits;
};

std::optional<GroupParameters> takeGroupParameters(PackedWeight& weight) {
    const Tensor* scales = weight.take("scales");
    const Tensor* zeros = weight.take("qzeros");
    if (!isMatrixOf(&weight.codes(), "int32") || !isMatrixOf(zeros, "int32") || !isMatrixOf(scales, "float"))
        return std::nullopt;
    GroupParameters parameters{StoredMatrix(*scales), StoredMatrix(*zeros), scales->shape[0], scales->shape[1]};
    if (zeros->shape[0] != parameters.groups || zeros->shape[1] * 32 % parameters.outputs != 0) return std::nullopt;
    parameters.bits = zeros->shape[1] * 32 / parameters.outputs;
    return parameters;
}

/// The code at `bit` of a run of words that lie `step` apart. One of 3 bits may reach into the next word.
int codeAtBit(const std::uint32_t* words, std::int64_t step, std::int64_t bit, std::int64_t bits) {
    const std::uint32_t* word = words + bit / 32 * step;
    std::uint32_t code = *word >> bit % 32;
    if (bit % 32 + bits > 32) code |= word[step] << (32 - bit % 32);
    return static_cast<int>(code & ((1U << bits) - 1));
}

/// Calls `write(row, column)` for each element of a band, in tiles whose reads and writes both stay in the cache.
template <typename Write>
void forEachInTiles(std::int64_t rows, std::int64_t columns, Write write) {
    constexpr std::int64_t kTile = 64;
    for (std::int64_t first = 0; first < columns; first += kTile) {
        for (std::int64_t row = 0; row < rows; ++row) {
            for (std::int64_t column = first; column < std::min(first + kTile, columns); ++column) write(row, column);
        }
    }
}

/// The group of each input. `order` lists them if the inputs were quantized out of order (`g_idx`).
std::vector<std::int64_t> groupsOfInputs(const std::optional<ElementReader>& order, std::int64_t inputs,
                                         std::int64_t groupSize, std::int64_t groups) {
    std::vector<std::int64_t> result(inputs);
    const std::vector<double> listed = order ? order->numbers(0, inputs) : std::vector<double>();
    for (std::int64_t input = 0; input < inputs; ++input) {
        result[input] = order ? static_cast<std::int64_t>(listed[input]) : input / groupSize;
        if (result[input] < 0 || result[input] >= groups)
            throw Error(Text::tr("The tensor's quantization does not fit its shape."));
    }
    return result;
}

} // namespace

std::optional<Tensor> unpackGptq(PackedWeight& weight, Json config) {
    // The other forms have other layouts, or other zero points.
    for (const std::string_view key : {"checkpoint_format", "format"}) {
        if (!config[key].isNull() && config[key].string() != "gptq") return std::nullopt;
    }
    constexpr std::array<Str, 9> kNames{"", "", "gptq_int2", "gptq_int3", "gptq_int4", "", "", "", "gptq_int8"};
    const std::optional<GroupParameters> found = takeGroupParameters(weight);
    if (!found || found->bits >= std::ssize(kNames) || kNames[found->bits].empty()) return std::nullopt;
    const StoredMatrix codes(weight.codes());
    const std::vector<std::int64_t>& shape = weight.codes().shape;
    if (shape[1] != found->outputs || shape[0] * 32 % found->bits != 0) return std::nullopt;
    const std::int64_t inputs = shape[0] * 32 / found->bits;

    std::optional<ElementReader> order;
    if (const Tensor* stored = weight.take("g_idx")) order.emplace(*stored);
    const std::int64_t configured = config["group_size"].integer().value_or(-1);
    const std::int64_t groupSize = configured > 0 ? configured : inputs;
    if (order && (order->dtype().name != "int32" || std::cmp_not_equal(order->count(), inputs))) return std::nullopt;
    if (!order && (inputs - 1) / groupSize + 1 != found->groups) return std::nullopt;

    const auto decode = [=, parameters = *found](const Band& band, float* numbers) {
        const std::int64_t bits = parameters.bits;
        const std::vector<std::int64_t> groups = groupsOfInputs(order, inputs, groupSize, parameters.groups);
        const auto words = codes.columns<std::uint32_t>(band.firstRow, band.rows);
        const std::vector<double> scales = parameters.scales.numbersOfColumns(band.firstRow, band.rows);
        const auto packedZeros =
            parameters.zeros.columns<std::uint32_t>(band.firstRow * bits / 32, band.rows * bits / 32);
        // Zero points are stored with 1 subtracted.
        std::vector<int> zeros(scales.size());
        for (std::int64_t i = 0; i < std::ssize(zeros); ++i)
            zeros[i] = codeAtBit(packedZeros.data(), 1, i * bits, bits) + 1;
        forEachInTiles(band.rows, inputs, [&](std::int64_t row, std::int64_t input) {
            const std::int64_t at = groups[input] * band.rows + row;
            const int code = codeAtBit(&words[row], band.rows, input * bits, bits);
            numbers[row * inputs + input] = static_cast<float>(scales[at] * (code - zeros[at]));
        });
    };
    return bandedTensor(kNames[found->bits], {found->outputs, inputs}, weight.cache(), decode);
}

std::optional<Tensor> unpackAwq(PackedWeight& weight, Json config) {
    if (!config["version"].isNull() && !matchesAnyWord("gemm", config["version"].string(), Spelling::Loose))
        return std::nullopt;
    const std::optional<GroupParameters> found = takeGroupParameters(weight);
    if (!found || found->bits != 4) return std::nullopt;
    const StoredMatrix codes(weight.codes());
    const std::int64_t inputs = weight.codes().shape[0];
    if (weight.codes().shape[1] * 8 != found->outputs || inputs % found->groups != 0) return std::nullopt;

    const auto decode = [=, parameters = *found](const Band& band, float* numbers) {
        const std::int64_t wordsAcross = band.rows / 8;
        const std::vector<std::int64_t> groups =
            groupsOfInputs({}, inputs, inputs / parameters.groups, parameters.groups);
        const auto words = codes.columns<std::uint32_t>(band.firstRow / 8, wordsAcross);
        const auto zeros = parameters.zeros.columns<std::uint32_t>(band.firstRow / 8, wordsAcross);
        const std::vector<double> scales = parameters.scales.numbersOfColumns(band.firstRow, band.rows);
        forEachInTiles(band.rows, inputs, [&](std::int64_t row, std::int64_t input) {
            // Of the eight outputs in a word, the even ones come first.
            const std::int64_t shift = row % 8 / 2 * 4 + row % 2 * 16;
            const auto code = static_cast<int>(words[input * wordsAcross + row / 8] >> shift & 15U);
            const auto zero = static_cast<int>(zeros[groups[input] * wordsAcross + row / 8] >> shift & 15U);
            numbers[row * inputs + input] = static_cast<float>(scales[groups[input] * band.rows + row] * (code - zero));
        });
    };
    return bandedTensor("awq_int4", {found->outputs, inputs}, weight.cache(), decode);
}

/// The codes are [experts, outputs, blocks, 16], and the model uses the weight as [experts, inputs, outputs].
std::optional<Tensor> unpackMxfp4(PackedWeight& weight, Json /*config*/) {
    const Tensor& codes = weight.codes();
    const Tensor* scales = weight.take("_scales");
    if (scales == nullptr || scales->shape.size() != 3 || scales->dtype.name != "uint8" || codes.dtype.name != "uint8")
        return std::nullopt;
    const std::int64_t experts = scales->shape[0];
    const std::int64_t outputs = scales->shape[1];
    const std::int64_t blocks = scales->shape[2];
    if (codes.shape != std::vector<std::int64_t>{experts, outputs, blocks, 16} || ElementReader(codes).count() == 0)
        return std::nullopt;

    const auto decode = [=, codeBytes = codes.data, scaleBytes = scales->data](const Band& band, float* numbers) {
        const auto columnsOf = [&](const Bytes& bytes, Str type, std::int64_t perBlock) {
            const DType dtype = dtypeNamed(type);
            const Bytes ofExpert = bytes.from(band.matrix * outputs * blocks * perBlock * dtype.bits / 8);
            return StoredMatrix({.dtype = dtype, .shape = {outputs, blocks * perBlock}, .data = ofExpert})
                .numbersOfColumns(band.firstRow / 32 * perBlock, band.rows / 32 * perBlock);
        };
        const std::vector<double> levels = columnsOf(codeBytes, "float4_e2m1", 32);
        const std::vector<double> powers = columnsOf(scaleBytes, "float8_e8m0fnu", 1);
        forEachInTiles(band.rows, outputs, [&](std::int64_t row, std::int64_t output) {
            const std::int64_t at = output * band.rows + row;
            numbers[row * outputs + output] = static_cast<float>(levels[at] * powers[at / 32]);
        });
    };
    return bandedTensor("mxfp4", {experts, blocks * 32, outputs}, weight.cache(), decode);
}

} // namespace netlens::safetensors
