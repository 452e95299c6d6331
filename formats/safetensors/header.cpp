#include "formats/safetensors/header.h"

#include "core/base/limits.h"
#include "core/io/json_datum.h"
#include "core/io/json_stream.h"

#include <algorithm>
#include <array>

namespace netlens::safetensors {
namespace {

constexpr std::size_t kLengthSize = 8;

DType dtypeCoded(std::string_view code, ModelBuilder& builder) {
    struct Coded {
        std::string_view code;
        Str name;
    };
    static constexpr auto kCodes = std::to_array<Coded>({
        {"BF16", "bfloat16"},
        {"F16", "float16"},
        {"F32", "float32"},
        {"F64", "float64"},
        {"BOOL", "bool"},
        {"I8", "int8"},
        {"I16", "int16"},
        {"I32", "int32"},
        {"I64", "int64"},
        {"U8", "uint8"},
        {"U16", "uint16"},
        {"U32", "uint32"},
        {"U64", "uint64"},
        {"C64", "complex64"},
        {"F8_E4M3", "float8_e4m3fn"},
        {"F8_E4M3FNUZ", "float8_e4m3fnuz"},
        {"F8_E5M2", "float8_e5m2"},
        {"F8_E5M2FNUZ", "float8_e5m2fnuz"},
        {"F8_E8M0", "float8_e8m0fnu"},
        {"F6_E2M3", "float6_e2m3"},
        {"F6_E3M2", "float6_e3m2"},
        {"F4", "float4_e2m1"},
    });
    const auto* found = std::ranges::find(kCodes, code, &Coded::code);
    return dtypeNamed(found != kCodes.end() ? found->name : builder.intern(code));
}

/// Nothing unless it is a short list of integers that are not negative.
std::optional<std::vector<std::int64_t>> countsOf(Json list) {
    if (list.kind() != Json::Kind::Array || list.size() > limits::kRank) return std::nullopt;
    std::vector<std::int64_t> counts;
    for (const Json item : list.items()) {
        const std::int64_t count = item.integer().value_or(-1);
        if (count < 0) return std::nullopt;
        counts.push_back(count);
    }
    return counts;
}

void readTensor(std::string_view name, Json entry, const Bytes& data, Header& header, ModelBuilder& builder) {
    if (entry["shape"].size() > limits::kRank) return builder.warn(tooManyDimensions(name));
    auto shape = countsOf(entry["shape"]);
    const auto range = countsOf(entry["data_offsets"]);
    if (!shape || !range || range->size() != 2 || range->front() > range->back()) {
        builder.warn(Text::tr("The description of tensor {} is damaged, so it is not shown.", name));
        return;
    }
    header.tensors.push_back({.name = builder.intern(name),
                              .dtype = dtypeCoded(entry["dtype"].string(), builder),
                              .shape = std::move(*shape),
                              .data = data.slice(range->front(), range->back() - range->front())});
}

} // namespace

bool startsWithHeader(std::string_view head) {
    // No header reaches 4 GiB, so the upper half of its length is zero.
    if (head.size() <= kLengthSize || head.substr(4, 5) != std::string_view("\0\0\0\0{", 5)) return false;
    const std::string_view first = skipJsonLead(head.substr(kLengthSize + 1));
    return first.starts_with('"') || first.starts_with('}');
}

Header readHeader(const Bytes& file, Progress& progress, ModelBuilder& builder) {
    if (!startsWithHeader(file.head(256))) throw Error(Text::tr("This is not a safetensors file."));
    const Bytes text = file.slice(kLengthSize, file.number<std::uint64_t>(0));
    const Bytes data = file.from(kLengthSize + text.size());
    Header header;
    JsonStream(text, progress).batches([&](Json entries) {
        for (const auto [name, entry] : entries.members()) {
            if (name == "__metadata__") {
                header.metadata = attributesOf(entry, builder);
            } else {
                readTensor(name, entry, data, header, builder);
            }
        }
    });
    return header;
}

} // namespace netlens::safetensors
