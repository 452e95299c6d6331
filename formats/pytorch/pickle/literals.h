#pragma once

#include "formats/pytorch/pickle/heap.h"

// The ways in which a pickle spells numbers and strings. Each throws `Error` if the spelling is wrong.
namespace netlens::pickle {

/// Little-endian two's complement, of any length.
[[nodiscard]] Value binaryInteger(std::string_view bytes, Heap& heap);
[[nodiscard]] Value decimalInteger(std::string_view text, Heap& heap);
[[nodiscard]] Value decimalReal(std::string_view text);
/// Python 2's `repr` of a string.
[[nodiscard]] std::string unquoted(std::string_view text);
/// From Python's "raw-unicode-escape" to UTF-8.
[[nodiscard]] std::string unescapedUnicode(std::string_view text);

void appendUtf8(std::string& out, std::uint32_t code);

} // namespace netlens::pickle
