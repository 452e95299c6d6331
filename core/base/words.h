#pragma once

#include <cstdint>
#include <string_view>

namespace netlens {

enum class Spelling : std::uint8_t {
    Exact,
    Loose, ///< case and the underscores in the name do not count: "leaky_relu" is "LeakyRelu"
};

/// Whether `name` is one of `words`, which are separated by spaces. A `*` at a word's start or end stands for any text.
[[nodiscard]] bool matchesAnyWord(std::string_view words, std::string_view name, Spelling spelling = Spelling::Exact);

/// Returns what precedes the first `separator`, or all if there is none, and advances `text` past the separator.
std::string_view takeUntil(std::string_view& text, char separator);

} // namespace netlens
