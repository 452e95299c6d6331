#pragma once

#include "core/model/builder.h"

#include <optional>

// Settings as text files spell them.
namespace netlens::layers {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Empty if there is none at that place.
[[nodiscard]] std::string_view wordAt(std::string_view words, std::int64_t index, char separator = ' ');

/// The whole or real number at the start of `text`, which moves past it.
[[nodiscard]] std::optional<Datum> takeNumber(std::string_view& text);
/// A real number that is whole as a whole number, so that "1" and "1.0" are alike. Anything else stays as it is.
[[nodiscard]] Datum wholeIfExact(Datum number);
/// Nothing unless all of `text` is one.
[[nodiscard]] std::optional<std::int64_t> integerIn(std::string_view text);

/// A number, a list of numbers between commas, or else the text. With `lenient`, letters may follow a number.
[[nodiscard]] Datum settingOf(std::string_view text, ModelBuilder& builder, bool lenient = false);

[[nodiscard]] std::int64_t integerOf(const Attributes& attributes, std::string_view name, std::int64_t fallback = 0);
/// Whether there is such a number, and it is not zero.
[[nodiscard]] bool isSet(const Attributes& attributes, std::string_view name);
/// Empty if there is no such text.
[[nodiscard]] Str textOf(const Attributes& attributes, std::string_view name);
/// The items of a list. Anything else counts as a list of one, and nothing as an empty list.
[[nodiscard]] std::span<const Datum> itemsOf(const Attributes& attributes, std::string_view name);
/// The same as whole numbers. An item that is none gives 0.
[[nodiscard]] std::vector<std::int64_t> integersIn(const Attributes& attributes, std::string_view name);

/// Throws the `Error` for a text that cannot be read from this line on.
[[noreturn]] void throwDamagedAt(std::size_t line, std::string_view what);

} // namespace netlens::layers
