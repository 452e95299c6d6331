#include "formats/common/protobuf/wire.h"

#include <span>

namespace netlens::protobuf {
namespace {

bool followsPath(std::string_view bytes, std::span<const std::uint32_t> path) {
    if (path.empty()) return true;
    while (const std::optional<FieldHeader> field = takeFieldHeader(bytes)) {
        const std::string_view payload = bytes.substr(0, field->payloadSize);
        if (field->delimited && field->number == path.front() && followsPath(payload, path.subspan(1))) return true;
        bytes.remove_prefix(payload.size());
    }
    return false;
}

} // namespace

std::optional<std::uint64_t> takeVarint(std::string_view& bytes) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
    return std::nullopt;
}

std::optional<FieldHeader> takeFieldHeader(std::string_view& bytes) {
    enum WireType { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };
    const std::optional<std::uint64_t> tag = takeVarint(bytes);
    if (!tag || *tag < 8 || *tag > UINT32_MAX) return std::nullopt;
    const auto number = static_cast<std::uint32_t>(*tag >> 3U);
    switch (*tag & 7U) {
    case Fixed32: return FieldHeader{number, false, 4};
    case Fixed64: return FieldHeader{number, false, 8};
    case Varint: return takeVarint(bytes) ? std::optional(FieldHeader{number}) : std::nullopt;
    case Delimited:
        if (const std::optional<std::uint64_t> size = takeVarint(bytes)) return FieldHeader{number, true, *size};
    }
    return std::nullopt;
}

bool hasFieldPath(std::string_view head, std::initializer_list<std::uint32_t> path) {
    return followsPath(head, path);
}

} // namespace netlens::protobuf
