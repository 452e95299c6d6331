#include "formats/pytorch/export/schema.h"

#include "core/io/json_datum.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace netlens::pytorch {
namespace {

Str enumerator(std::span<const Str> names, std::uint64_t first, Json number) {
    const std::uint64_t index = static_cast<std::uint64_t>(number.integer().value_or(0)) - first;
    return index < names.size() ? names[index] : Str();
}

} // namespace

JsonMember unionMemberOf(Json choice) {
    for (const JsonMember member : choice.members()) {
        if (member.key.starts_with('$')) return {choice["$type"].string(), choice["$value"]};
        if (!member.value.isNull()) return member;
    }
    return {"as_none", {}};
}

DType exportedDType(Json number) {
    static constexpr auto kFromOne =
        std::to_array<Str>({"uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64", "complex32",
                            "complex64", "complex128", "bool", "bfloat16"});
    static constexpr auto kFrom28 = std::to_array<Str>({"uint16", "float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz",
                                                        "float8_e5m2fnuz", "float8_e8m0fnu", "uint32", "uint64"});
    const Str name = enumerator(kFromOne, 1, number);
    return dtypeNamed(name.empty() ? enumerator(kFrom28, 28, number) : name);
}

Str exportedLayout(Json number) {
    static constexpr auto kNames =
        std::to_array<Str>({"sparse_coo", "sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc", "mkldnn", "strided"});
    return enumerator(kNames, 1, number);
}

Str exportedMemoryFormat(Json number) {
    static constexpr auto kNames =
        std::to_array<Str>({"contiguous_format", "channels_last", "channels_last_3d", "preserve_format"});
    return enumerator(kNames, 1, number);
}

bool isNullOrEmpty(Json content) {
    const bool isContainer = content.kind() == Json::Kind::Array || content.kind() == Json::Kind::Object;
    return content.isNull() || (isContainer && content.size() == 0);
}

std::string deviceText(Json device) {
    const std::optional<std::int64_t> index = device["index"].integer();
    return index ? fmt::format("{}:{}", device["type"].string(), *index) : std::string(device["type"].string());
}

void noteUnknownMember(JsonMember member, ModelBuilder& builder) {
    if (isNullOrEmpty(member.value)) return;
    builder.addUnparsed(member.key, datumOf(member.value, builder));
}

void noteUnknownMembers(Json object, std::initializer_list<std::string_view> known, ModelBuilder& builder) {
    for (const JsonMember member : object.members()) {
        if (std::ranges::find(known, member.key) == known.end()) noteUnknownMember(member, builder);
    }
}

} // namespace netlens::pytorch
