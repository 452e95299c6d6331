#pragma once

#include <string_view>

namespace netlens::torch {

/// Whether `name` is one of `words`, which are separated by spaces. A `*` at a word's start or end stands for any text.
[[nodiscard]] bool matchesAnyWord(std::string_view words, std::string_view name);

/// Removes the text up to `separator`, and the separator, from `text`, and returns it.
std::string_view takeUntil(std::string_view& text, char separator);

} // namespace netlens::torch
