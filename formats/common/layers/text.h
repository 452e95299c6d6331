#pragma once

#include "core/model/builder.h"

#include <optional>

// Settings as text files spell them.
namespace netlens::layers {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The word at `index`; empty if there are not that many.
[[nodiscard]] std::string_view wordAt(std::string_view words, std::int64_t index, char separator = ' ');

/// The whole or real number at the start of `text`, which moves past it.
[[nodiscard]] std::optional<Datum> takeNumber(std::string_view& text);
/// Turns a real number that is whole into an integer, so that "1" and "1.0" compare equal. Anything else stays as it
/// is.
[[nodiscard]] Datum wholeIfExact(Datum number);
/// The whole number that `text` is, apart from spaces around it; else nothing.
[[nodiscard]] std::optional<std::int64_t> integerIn(std::string_view text);

/// For "true", "True", "false" and "False"; else nothing.
[[nodiscard]] std::optional<bool> flagIn(std::string_view text);

/// A number, a list of numbers between commas, or else the text. With `lenient`, letters may follow a number.
[[nodiscard]] Datum settingOf(std::string_view text, ModelBuilder& builder, bool lenient = false);

/// Throws the `Error` for a text that cannot be read from this line on.
[[noreturn]] void throwDamagedAt(std::size_t line, std::string_view what);

} // namespace netlens::layers
