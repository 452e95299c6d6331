#include "formats/om/types.h"

#include <array>

namespace netlens::om {
namespace {

constexpr std::int64_t kUndefinedType = 28;

constexpr auto kTypeNames = std::to_array<Str>({"",
                                                "float32",
                                                "float16",
                                                "int8",
                                                "uint8",
                                                "int16",
                                                "uint16",
                                                "int32",
                                                "int64",
                                                "uint32",
                                                "uint64",
                                                "bool",
                                                "float64",
                                                "string",
                                                "dual_sub_int8",
                                                "dual_sub_uint8",
                                                "complex64",
                                                "complex128",
                                                "qint8",
                                                "qint16",
                                                "qint32",
                                                "quint8",
                                                "quint16",
                                                "resource",
                                                "string_ref",
                                                "dual",
                                                "variant",
                                                "bfloat16",
                                                "int4",
                                                "uint1",
                                                "int2",
                                                "uint2",
                                                "complex32",
                                                "hifloat8",
                                                "float8_e5m2",
                                                "float8_e4m3fn",
                                                "float8_e8m0fnu",
                                                "float6_e3m2",
                                                "float6_e2m3",
                                                "float4_e2m1",
                                                "float4_e1m2",
                                                "hifloat4"});

/// A number that the schema lacks reads as 0, which has no name.
DType dtypeOf(const pb::Desc& desc) {
    return dtypeNamed(kTypeNames[desc.dtype()]);
}

void nameSymbols(const pb::Desc& desc, Shape& shape, ModelBuilder& builder) {
    for (const pb::Groups::Group& group : desc.attr_groups().attr_group_def()) {
        const auto& symbols = group.tensor_attr_group().origin_symbol_shape();
        if (symbols.size() != std::ssize(shape)) continue;
        for (int axis = 0; axis < symbols.size(); ++axis) {
            if (shape[axis].size < 0) shape[axis].symbol = builder.intern(symbols[axis]);
        }
    }
}

} // namespace

Str knownAttributeType(std::int64_t number) {
    // Indices into `kTypeNames`. Later types have the order of descriptors, but for `kUndefinedType` among them.
    constexpr std::array kFirstTypes{1, 2, 3, 7, 4, -1, 5, 6, 9, 8, 10, 12, 11};
    if (number == kUndefinedType) return {};
    std::int64_t index = number > kUndefinedType ? number - 1 : number;
    if (number >= 0 && number < std::ssize(kFirstTypes)) index = kFirstTypes[number];
    return index >= 0 && index < std::ssize(kTypeNames) ? kTypeNames[index] : Str();
}

Str attributeTypeName(std::int64_t number, ModelBuilder& builder) {
    if (number == kUndefinedType) return "undefined";
    const Str name = knownAttributeType(number);
    return name.empty() ? builder.intern(std::to_string(number)) : name;
}

Str descriptorTypeNamed(std::string_view enumerator) {
    static_assert(kTypeNames.size() == pb::Desc::DataType_ARRAYSIZE);
    pb::Desc::DataType number{};
    return !enumerator.empty() && pb::Desc::DataType_Parse(std::string(enumerator), &number) ? kTypeNames[number]
                                                                                             : Str();
}

Type typeOf(const pb::Desc& desc, ModelBuilder& builder) {
    constexpr std::int64_t kUnknownRank = -2;
    Type type{dtypeOf(desc)};
    const auto& dims = desc.shape().dim();
    if (dims.size() != 1 || dims[0] != kUnknownRank) {
        type.shape = shapeOf(dims);
        nameSymbols(desc, *type.shape, builder);
    }
    const std::string_view layout = desc.layout();
    if (layout != "ND" && layout != "FORMAT_RESERVED") type.layout = builder.intern(layout);
    return type;
}

Tensor tensorOf(const pb::Desc& desc, std::string_view name, ModelBuilder& builder) {
    const auto& dims = desc.shape().dim();
    return {.name = builder.intern(name), .dtype = dtypeOf(desc), .shape = {dims.begin(), dims.end()}};
}

} // namespace netlens::om
