#pragma once

#include "core/io/source.h"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

// The little of the binary encoding that is needed to step over fields without reading them.
namespace netlens::protobuf {

struct FieldHeader {
    static constexpr std::size_t kLongest = 20;

    std::uint32_t number = 0;
    bool delimited = false;        ///< a string, a message or packed numbers
    std::uint64_t payloadSize = 0; ///< what follows the header; a varint is part of the header
};

// Both consume what they read, and give nothing for bytes that are malformed or cut short.
[[nodiscard]] std::optional<std::uint64_t> takeVarint(std::string_view& bytes);
[[nodiscard]] std::optional<FieldHeader> takeFieldHeader(std::string_view& bytes);

/// Whether the file is a message that has length-delimited fields with these numbers, each inside the one before. The
/// search steps over long fields without reading them, and gives up after 50,000 fields.
[[nodiscard]] bool hasFieldPath(const Source& source, std::initializer_list<std::uint32_t> path);
/// The same, where the last field is a number.
[[nodiscard]] bool hasNumberAt(const Source& source, std::initializer_list<std::uint32_t> path);
/// The same, where the last field holds a short name in printable ASCII.
[[nodiscard]] bool hasNameAt(const Source& source, std::initializer_list<std::uint32_t> path);

} // namespace netlens::protobuf
