#include "formats/coreml/network/weights.h"

#include "core/analysis/tensor/views.h"
#include "core/base/words.h"
#include "formats/common/layers/attributes.h"
#include "formats/coreml/compressed.h"

namespace netlens::coreml {
namespace {

using WeightShape = std::vector<std::int64_t>;

enum WeightField : std::uint32_t { Floats = 1, Halves = 2, Codes = 30, SignedBytes = 31, QuantizedBy = 40 };
enum QuantizationField : std::uint32_t { BitsOfCode = 1, LinearTerms = 101, Palette = 102 };

/// The numbers of these attributes, one after the other.
WeightShape sizesIn(const Attributes& attributes, std::string_view names) {
    WeightShape sizes;
    while (!names.empty()) {
        for (const Datum& size : layers::itemsOf(attributes, takeUntil(names, ' '))) {
            if (const auto* number = size.as<std::int64_t>()) sizes.push_back(*number);
        }
    }
    return sizes;
}

WeightShape shapeOfFilter(const Attributes& attributes) {
    const WeightShape channels = sizesIn(attributes, "outputChannels kernelChannels inputChannels");
    WeightShape shape = sizesIn(attributes, "kernelSize kernelDepth kernelHeight kernelWidth");
    if (channels.size() != 2) return {};
    if (shape.empty()) shape = {3, 3};
    const WeightShape stated = sizesIn(attributes, "nGroups");
    const std::int64_t groups = stated.empty() ? 1 : std::max<std::int64_t>(stated[0], 1);
    // `inputChannels` of a 3D convolution counts all groups, while `kernelChannels` of a 2D one counts one group.
    const std::int64_t inputs = shape.size() == 3 ? channels[1] / groups : channels[1];
    const bool isTransposed = findAttribute(attributes, "isDeconvolution") != nullptr;
    shape.insert(shape.begin(),
                 {isTransposed ? channels[1] : channels[0], isTransposed ? channels[0] / groups : inputs});
    return shape;
}

/// Empty if the layer does not tell.
WeightShape shapeOfWeight(std::string_view layer, std::string_view name, const Attributes& attributes) {
    if (layer.starts_with("convolution") && name == "weights") return shapeOfFilter(attributes);
    if (name == "weights") {
        return sizesIn(attributes, "outputChannels inputChannels inputDim embeddingSize vocabSize "
                                   "weightMatrixSecondDimension weightMatrixFirstDimension");
    }
    if (layer == "scale") return sizesIn(attributes, name == "scale" ? "shapeScale" : "shapeBias");
    if (matchesAnyWord("*eightMatrix", name)) return sizesIn(attributes, "outputVectorSize inputVectorSize");
    if (matchesAnyWord("*ecursionMatrix", name)) return sizesIn(attributes, "outputVectorSize outputVectorSize");
    return sizesIn(attributes, "shape normalizedShape channels outputChannels embeddingSize outputVectorSize "
                               "weightMatrixSecondDimension");
}

/// Unpacks codes of fewer than 8 bits, which are stored from the highest bit on, to one byte each.
Tensor unpackedCodes(const Tensor& codes, unsigned bits, ModelBuilder& builder) {
    const DType dtype{builder.intern(fmt::format("uint{}", bits)), Encoding::Unsigned, 8};
    Tensor unpacked =
        computedTensor(dtype, codes.shape, [bits, packed = codes.data](std::uint64_t first, std::span<char> out) {
            const std::uint64_t skipped = first * bits % 8;
            const std::string stored =
                packed.slice(first * bits / 8, (skipped + out.size() * bits + 7) / 8).readAll() + '\0';
            for (std::uint64_t index = 0, bit = skipped; index < out.size(); ++index, bit += bits) {
                const unsigned pair = static_cast<unsigned char>(stored[bit / 8]) * 256U +
                                      static_cast<unsigned char>(stored[bit / 8 + 1]);
                out[index] = static_cast<char>(pair >> (16 - bits - bit % 8) & ((1U << bits) - 1));
            }
        });
    unpacked.encodedSize = codes.data.size();
    return unpacked;
}

TensorId addQuantized(Tensor codes, std::string_view name, const Message& quantization, std::size_t channelAxis,
                      ModelBuilder& builder) {
    codes.name = builder.intern(fmt::format("{}.codes", name));
    std::vector<TensorId> parts{builder.addTensor(codes)};
    const auto addTable = [&](std::string_view part, const Bytes& floats,
                              bool isForChannels) -> std::optional<BlockTable> {
        const auto count = static_cast<std::int64_t>(floats.size() / sizeof(float));
        if (count == 0) return std::nullopt;
        BlockTable table{{.name = builder.intern(fmt::format("{}.{}", name, part)),
                          .dtype = dtypeNamed("float32"),
                          .shape = {count},
                          .data = floats}};
        parts.push_back(builder.addTensor(table.numbers));
        if (isForChannels && count > 1) {
            table.blocks.assign(codes.shape.size(), 1);
            table.blocks[channelAxis < table.blocks.size() ? channelAxis : 0] = count;
        }
        return table;
    };
    const auto palette = addTable("palette", quantization.child(Palette).bytes(1), false);
    const auto scales = addTable("scale", quantization.child(LinearTerms).bytes(1), true);
    const auto biases = addTable("bias", quantization.child(LinearTerms).bytes(2), true);
    return addCompressed(palette ? palettizedWeight(codes, *palette)
                                 : affineWeight(codes, scales.value_or(BlockTable()), std::nullopt, biases),
                         name, parts, builder);
}

} // namespace

TensorId addLayerWeight(const Record::Part& stored, std::string_view name, std::string_view layerKind,
                        const Attributes& attributes, ModelBuilder& builder) {
    const Message& message = stored.message;
    const Message quantization = message.child(QuantizedBy);
    const auto [field, dtype] = message.has(Floats)        ? std::pair(Floats, Str("float32"))
                                : message.has(Halves)      ? std::pair(Halves, Str("float16"))
                                : message.has(SignedBytes) ? std::pair(SignedBytes, Str("int8"))
                                                           : std::pair(Codes, Str("uint8"));
    Tensor tensor{.name = builder.intern(name),
                  .dtype = dtypeNamed(dtype),
                  .shape = shapeOfWeight(layerKind, stored.name, attributes),
                  .data = message.bytes(field)};
    if (tensor.data.size() == 0) return kNone;
    const bool isQuantized = field >= Codes && quantization.exists();
    const auto bits = static_cast<unsigned>(field == Codes && isQuantized
                                                ? std::clamp<std::int64_t>(quantization.integer(BitsOfCode), 1, 8)
                                                : tensor.dtype.bits);
    const std::uint64_t count = tensor.data.size() * 8 / bits;
    if (tensor.shape.empty()) tensor.shape = {static_cast<std::int64_t>(count)};
    if (matchesAnyWord("mean variance", stored.name)) tensor.role = Tensor::Role::Buffer;
    if (tensor.elementCount() > count || (count - tensor.elementCount()) * bits >= 8) {
        builder.warn(Text::tr("The data of tensor {} does not fit its shape and type.", name));
        tensor.data = {};
        return builder.addTensor(std::move(tensor));
    }
    if (!isQuantized) return builder.addTensor(std::move(tensor));
    const std::size_t channelAxis = findAttribute(attributes, "isDeconvolution") != nullptr ? 1 : 0;
    return addQuantized(bits < 8 ? unpackedCodes(tensor, bits, builder) : tensor, name, quantization, channelAxis,
                        builder);
}

} // namespace netlens::coreml
