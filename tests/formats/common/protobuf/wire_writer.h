#pragma once

#include "tests/support/bytes.h"

#include <cstdint>
#include <string>

// Protobuf's binary encoding, for tests that make their own files.
namespace netlens::test {

inline std::string varint(std::uint64_t value) {
    std::string bytes;
    for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
    return bytes + static_cast<char>(value);
}

inline std::string numberField(std::uint64_t number, std::uint64_t value) {
    return varint(number << 3U) + varint(value);
}

/// What comes before a payload of `size` bytes.
inline std::string delimitedHeader(std::uint64_t number, std::uint64_t size) {
    return varint(number << 3U | 2U) + varint(size);
}

inline std::string delimitedField(std::uint64_t number, const std::string& payload) {
    return delimitedHeader(number, payload.size()) + payload;
}

} // namespace netlens::test
