#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace netlens {

/// The number that all of `text` spells, as `std::from_chars` reads it; else nothing.
template <typename T, typename... Base>
[[nodiscard]] std::optional<T> parseNumber(std::string_view text, Base... base) {
    T number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace netlens
