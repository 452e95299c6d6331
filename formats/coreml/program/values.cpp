#include "formats/coreml/program/values.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/numbers.h"
#include "core/model/describe.h"
#include "formats/common/protobuf/fields.h"
#include "formats/coreml/compressed.h"

#include <array>
#include <bit>

namespace netlens::coreml {
namespace {

enum TypeField : std::uint32_t { TensorType = 1, ListType, TupleType, DictionaryType, StateType };
enum ValueField : std::uint32_t { TypeOfValue = 2, Immediate = 3, InFile = 5 };
enum ElementsField : std::uint32_t { FloatList = 1, IntList, BoolList, StringList, LongList, DoubleList, RawBytes };

constexpr std::uint64_t kLongestLiteral = 32;

DType dtypeNumbered(std::int64_t number) {
    struct Row {
        std::int64_t number;
        Str name;
    };
    static constexpr auto kNames = std::to_array<Row>({
        {1, "bool"},    {2, "string"},  {10, "float16"},       {11, "float32"},     {12, "float64"}, {13, "bfloat16"},
        {21, "int8"},   {22, "int16"},  {23, "int32"},         {24, "int64"},       {25, "int4"},    {31, "uint8"},
        {32, "uint16"}, {33, "uint32"}, {34, "uint64"},        {35, "uint4"},       {36, "uint2"},   {37, "uint1"},
        {38, "uint6"},  {39, "uint3"},  {40, "float8_e4m3fn"}, {41, "float8_e5m2"},
    });
    const auto* found = std::ranges::find(kNames, number, &Row::number);
    return found != kNames.end() ? dtypeNamed(found->name) : DType();
}

Tensor describedBy(const Type& type) {
    Tensor tensor{.dtype = type.dtype};
    for (const Dim& dim : type.shape.value_or(Shape())) tensor.shape.push_back(dim.size);
    return tensor;
}

/// The data that a `BlobFileValue` message points to. Its offset leads to a record in the weights file, which has a
/// sentinel, and the size and the offset of the data.
Bytes dataInFile(const Message& place, ReadContext& context) {
    constexpr std::uint32_t kSentinel = 0xDEADBEEF;
    constexpr std::uint64_t kRecordSize = 24;
    constexpr std::string_view kFolder = "@model_path/";
    const std::string path = place.text(1);
    const Bytes file = context.openFile(std::string_view(path).substr(path.starts_with(kFolder) ? kFolder.size() : 0),
                                        context.builder);
    if (file.missing()) return {};
    const auto offset = static_cast<std::uint64_t>(place.integer(2));
    if (file.holds(offset, kRecordSize)) {
        const Bytes record = Bytes::owning(file.slice(offset, kRecordSize).readAll());
        const auto size = record.number<std::uint64_t>(8);
        const auto start = record.number<std::uint64_t>(16);
        if (record.number<std::uint32_t>(0) == kSentinel && file.holds(start, size)) return file.slice(start, size);
    }
    context.builder.warn(Text::tr("The file lacks the elements of some or all of its weights."));
    return {};
}

Bytes immediateData(const Message& elements, const Tensor& tensor) {
    const std::uint32_t kind = elements.kindFrom(1);
    const Message list = elements.child(kind);
    if (kind != IntList && kind != BoolList && kind != LongList) return list.bytes(1);
    const std::size_t width = std::clamp(tensor.dtype.bits / 8, 1, 8);
    if (tensor.elementCount() <= kLongestLiteral) return Bytes::owning(protobuf::elementBytes(list.integers(1), width));
    return protobuf::decodedVarints(list.bytes(1), tensor.byteCount(), width);
}

Datum datumOfElement(const DType& dtype, const char* element) {
    const Number number = decodeNumber(dtype, element);
    if (dtype.encoding == Encoding::Float) return static_cast<float>(static_cast<double>(number));
    if (dtype.encoding == Encoding::Bool) return number != 0;
    return static_cast<std::int64_t>(std::min<Number>(number, INT64_MAX));
}

/// A table with one of `numbers` for each index along `axis`, or with a single number for the whole weight.
BlockTable alongAxis(const Tensor& numbers, std::size_t rank, std::int64_t axis) {
    BlockTable table{numbers};
    if (numbers.elementCount() == 1 || rank == 0) return table;
    table.blocks.assign(rank, 1);
    table.blocks[static_cast<std::size_t>(axis < 0 ? axis + static_cast<std::int64_t>(rank) : axis) % rank] =
        static_cast<std::int64_t>(numbers.elementCount());
    return table;
}

/// Up to iOS 17, codes of fewer than 8 bits are stored as a vector of bytes. This gives them their real dtype and
/// shape.
Tensor unpackedAs(Tensor packed, unsigned bits, const Type& result, ModelBuilder& builder) {
    packed.dtype = dtypeNamed(builder.intern(fmt::format("uint{}", bits)));
    packed.shape = describedBy(result).shape;
    return packed;
}

} // namespace

Type typeOfValue(const Message& type, ModelBuilder& builder, int depth) {
    const std::uint32_t kind = type.kindFrom(1);
    const Message inner = type.child(kind);
    if (kind == TensorType) {
        Type tensor{dtypeNumbered(inner.integer(1))};
        if (inner.integer(2) < 0) return tensor;
        tensor.shape.emplace();
        for (const Message& size : inner.children(3))
            tensor.shape->push_back({size.has(1) ? std::max<std::int64_t>(size.child(1).integer(1), -1) : -1});
        return tensor;
    }
    if (kind == TupleType || kind == DictionaryType) return {.other = kind == TupleType ? Str("tuple") : Str("dict")};
    if (depth > 1 || (kind != ListType && kind != StateType)) return {};
    const Type content = typeOfValue(inner.child(1), builder, depth + 1);
    return kind == StateType ? content : Type{.other = builder.intern(fmt::format("list<{}>", describeType(content)))};
}

bool isState(const Message& type) {
    return type.has(StateType);
}

bool isInWeightsFile(const Message& value) {
    return value.has(InFile);
}

std::optional<Datum> literalOf(const Message& value, ModelBuilder& builder) {
    const Message immediate = value.child(Immediate);
    DatumList items;
    // A classifier's labels are a list of strings or numbers.
    if (constexpr std::uint32_t kList = 3; immediate.has(kList)) {
        for (const Message& item : immediate.child(kList).children(1)) {
            if (item.child(Immediate).has(kList)) return std::nullopt;
            items.push_back(literalOf(item, builder).value_or(Omitted()));
        }
        return items;
    }
    const Message elements = immediate.child(1);
    Tensor tensor = describedBy(typeOfValue(value.child(TypeOfValue), builder));
    const bool isReal = tensor.dtype.encoding == Encoding::Float;
    if (!elements.exists() || tensor.shape.size() > (isReal ? 0 : 1)) return std::nullopt;
    if (elements.has(StringList)) {
        for (const std::string& text : elements.child(StringList).texts(1)) items.emplace_back(builder.intern(text));
    } else {
        if (tensor.elementCount() > kLongestLiteral || tensor.dtype.bits < 8 || !(isReal || isInteger(tensor.dtype)))
            return std::nullopt;
        const std::string content = immediateData(elements, tensor).head(tensor.byteCount());
        if (content.size() != tensor.byteCount()) return std::nullopt;
        for (std::size_t at = 0; at < content.size(); at += elementWidth(tensor.dtype))
            items.push_back(datumOfElement(tensor.dtype, &content[at]));
    }
    if (!tensor.shape.empty() || items.size() != 1) return items;
    return std::move(items.front());
}

TensorId addConstant(const Message& value, std::string_view name, ReadContext& context) {
    ModelBuilder& builder = context.builder;
    Tensor tensor = describedBy(typeOfValue(value.child(TypeOfValue), builder));
    tensor.name = builder.intern(name);
    const bool isIndex = tensor.dtype.name == "int32" || tensor.dtype.name == "bool" || tensor.dtype.bits == 0;
    if (tensor.shape.empty() || isIndex) tensor.role = Tensor::Role::Buffer;
    if (tensor.dtype.bits == 0) {
        const Bytes stored = value.has(InFile) ? dataInFile(value.child(InFile), context) : value.rawBytesOf(Immediate);
        tensor.attributes.emplace_back(Label::of("Value"), literalOf(value, builder).value_or(OpaqueBytes(stored)));
        return builder.addTensor(std::move(tensor));
    }
    tensor.data = value.has(InFile) ? dataInFile(value.child(InFile), context)
                                    : immediateData(value.child(Immediate).child(1), tensor);
    if (!tensor.data.missing() && tensor.data.size() != tensor.byteCount()) {
        builder.warn(Text::tr("The data of tensor {} does not fit its shape and type.", name));
        tensor.data = {};
    }
    return builder.addTensor(std::move(tensor));
}

TensorId addExpanded(std::string_view operation, const std::map<std::string, TensorId>& operands,
                     const Attributes& settings, const Type& result, std::string_view name, ModelBuilder& builder) {
    // A palette may be quantized, but longer chains would only make reading recurse.
    constexpr std::size_t kMostWrapped = 3;
    if (std::ranges::any_of(
            operands, [&](const auto& each) { return builder.tensor(each.second).wrapped.size() > kMostWrapped; }))
        return kNone;
    std::vector<TensorId> parts;
    const auto take = [&](const std::string& operand) -> std::optional<Tensor> {
        const auto found = operands.find(operand);
        if (found == operands.end()) return std::nullopt;
        parts.push_back(found->second);
        return builder.tensor(found->second);
    };
    // Only the operations of iOS 16 and 17, whose codes are packed into bytes, have a `shape`.
    const bool isPacked = findAttribute(settings, "shape") != nullptr;
    std::optional<Tensor> weight;
    if (operation == "constexpr_affine_dequantize" || operation == "constexpr_blockwise_shift_scale") {
        const auto* axis = attributeAs<std::int64_t>(settings, "axis");
        const bool hasAxis = axis != nullptr;
        const auto codes = take(hasAxis ? "quantized_data" : "data");
        const auto tableOf = [&](const std::optional<Tensor>& numbers) -> std::optional<BlockTable> {
            if (!numbers || !codes) return std::nullopt;
            return hasAxis ? alongAxis(*numbers, codes->shape.size(), *axis) : BlockTable{*numbers, numbers->shape};
        };
        if (const auto scales = tableOf(take("scale")))
            weight = affineWeight(*codes, *scales, tableOf(take(hasAxis ? "zero_point" : "offset")), std::nullopt);
    } else if (operation == "constexpr_lut_to_dense") {
        const auto codes = take("indices");
        const auto palettes = take("lut");
        if (codes && palettes && isPacked) {
            weight = palettizedWeight(unpackedAs(*codes, std::countr_zero(palettes->elementCount()), result, builder),
                                      {*palettes});
        } else if (codes && palettes && palettes->shape.size() == codes->shape.size() + 2 &&
                   palettes->shape.back() == 1) {
            weight = palettizedWeight(*codes, {*palettes, {palettes->shape.begin(), palettes->shape.end() - 2}});
        }
    } else if (operation == "constexpr_sparse_to_dense") {
        const auto mask = take("mask");
        const auto values = take("nonzero_data");
        if (mask && values && (isPacked || mask->dtype.bits == 1))
            weight = sparseWeight(unpackedAs(*mask, 1, result, builder), *values);
    }
    if (!weight) return kNone;
    weight->properties.emplace_back(Label::of("Storage"), builder.intern(operation));
    return addCompressed(std::move(*weight), name, parts, builder);
}

} // namespace netlens::coreml
