#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace netlens {

/// Text for people, from code that does not see Qt. Qt Linguist collects the first argument of every `Text::tr` call.
class Text {
public:
    using Translator = std::function<std::string(const char* source)>;

    /// Translates `source`, a string literal, and fills its `{}` fields (`{0}`, `{1}` where there are several).
    /// No argument may be a string literal itself: Linguist would take it for a comment.
    template <typename... Args>
    [[nodiscard]] static std::string tr(const char* source, const Args&... args) {
        return translate(source, fmt::make_format_args(args...));
    }

    /// For a text that was marked for Linguist elsewhere, and has no fields.
    [[nodiscard]] static std::string translated(const char* source) { return translate(source, {}); }

    /// Call before other threads start. Without a translator, text stays English.
    static void setTranslator(Translator translator);

private:
    static std::string translate(const char* source, fmt::format_args args);
};

/// Text from a file as valid UTF-8 that is safe in a terminal, in XML and on one line: control characters, direction
/// overrides and bytes that are not UTF-8 are written `\xNN`.
[[nodiscard]] std::string printable(std::string_view text);

/// The same, but line breaks and tabs stay.
[[nodiscard]] std::string printableLines(std::string_view text);

/// Escapes only the bytes that are not UTF-8, for JSON, which can carry every character.
[[nodiscard]] std::string validUtf8(std::string_view text);

/// `printable`, cut to `limit` characters with an ellipsis.
[[nodiscard]] std::string elided(std::string_view text, std::size_t limit);

/// "950", "11.7 M"
[[nodiscard]] std::string formatCount(std::uint64_t count);

/// "12 B", "44.6 MiB"
[[nodiscard]] std::string formatBytes(std::uint64_t bytes);

} // namespace netlens
