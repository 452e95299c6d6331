#include "formats/pytorch/operators/names.h"

#include <algorithm>
#include <array>
#include <span>

namespace netlens::torch {
namespace {

constexpr auto kScalarTypes = std::to_array<Str>({"uint8",
                                                  "int8",
                                                  "int16",
                                                  "int32",
                                                  "int64",
                                                  "float16",
                                                  "float32",
                                                  "float64",
                                                  "complex32",
                                                  "complex64",
                                                  "complex128",
                                                  "bool",
                                                  "qint8",
                                                  "quint8",
                                                  "qint32",
                                                  "bfloat16",
                                                  "quint4x2",
                                                  "quint2x4",
                                                  "bits1x8",
                                                  "bits2x4",
                                                  "bits4x2",
                                                  "bits8",
                                                  "bits16",
                                                  "float8_e5m2",
                                                  "float8_e4m3fn",
                                                  "float8_e5m2fnuz",
                                                  "float8_e4m3fnuz",
                                                  "uint16",
                                                  "uint32",
                                                  "uint64",
                                                  "uint1",
                                                  "uint2",
                                                  "uint3",
                                                  "uint4",
                                                  "uint5",
                                                  "uint6",
                                                  "uint7",
                                                  "int1",
                                                  "int2",
                                                  "int3",
                                                  "int4",
                                                  "int5",
                                                  "int6",
                                                  "int7",
                                                  "float8_e8m0fnu",
                                                  "float4_e2m1fn_x2"});
constexpr auto kMemoryFormats =
    std::to_array<Str>({"contiguous_format", "preserve_format", "channels_last", "channels_last_3d"});
constexpr auto kLayouts = std::to_array<Str>(
    {"strided", "sparse_coo", "sparse_csr", "_mkldnn", "sparse_csc", "sparse_bsr", "sparse_bsc", "jagged"});
constexpr auto kQuantizationSchemes =
    std::to_array<Str>({"per_tensor_affine", "per_channel_affine", "per_tensor_symmetric", "per_channel_symmetric",
                        "per_channel_affine_float_qparams"});

Str nameAt(std::span<const Str> names, std::int64_t number) {
    return number >= 0 && number < std::ssize(names) ? names[number] : Str();
}

} // namespace

DType dtypeNumbered(std::int64_t number) {
    return dtypeNamed(nameAt(kScalarTypes, number));
}

Str enumeratorName(std::string_view type, std::int64_t number) {
    if (type.ends_with('?')) type.remove_suffix(1);
    if (type == "ScalarType") return nameAt(kScalarTypes, number);
    if (type == "MemoryFormat") return nameAt(kMemoryFormats, number);
    if (type == "Layout") return nameAt(kLayouts, number);
    if (type == "QScheme") return nameAt(kQuantizationSchemes, number);
    return {};
}

OperatorName splitDottedName(std::string_view dotted) {
    constexpr std::string_view kPrefix = "torch.ops.";
    const bool prefixed = dotted.starts_with(kPrefix);
    const std::string_view rest = dotted.substr(prefixed ? kPrefix.size() : 0);
    const auto dots = std::ranges::count(rest, '.');
    if (dots != 2 && !(prefixed && dots == 1)) return {std::string(dotted)};

    const std::size_t first = rest.find('.');
    const std::size_t second = rest.find('.', first + 1);
    OperatorName result{std::string(rest.substr(0, second)).replace(first, 1, "::")};
    if (dots == 2) result.overload = rest.substr(second + 1);
    return result;
}

} // namespace netlens::torch
