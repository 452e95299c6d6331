#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <span>

namespace netlens {
namespace {

Text::Translator& installedTranslator() {
    static Text::Translator translator;
    return translator;
}

struct Character {
    char32_t code = 0;
    std::size_t length = 0; ///< 0 if the bytes are not UTF-8
};

Character firstCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return {lead, 1};
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return {};
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return {};
        code = (code << 6U) | static_cast<char32_t>(byte & 0x3F);
    }
    constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
    const bool valid = code >= kSmallest[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid ? Character{code, length} : Character{};
}

bool isVisible(char32_t code) {
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !control && !reorders && code != 0xFFFE && code != 0xFFFF;
}

template <typename Keep>
std::string escape(std::string_view text, Keep keep, std::size_t limit = SIZE_MAX) {
    std::string result;
    for (std::size_t count = 0; !text.empty();) {
        const Character next = firstCharacter(text);
        const std::string_view bytes = text.substr(0, std::max<std::size_t>(next.length, 1));
        const bool kept = next.length != 0 && keep(next.code);
        count += kept ? 1 : 4 * bytes.size();
        if (count > limit || (count == limit && bytes.size() < text.size())) return result + "…";
        if (kept) {
            result += bytes;
        } else {
            for (const char byte : bytes) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        text.remove_prefix(bytes.size());
    }
    return result;
}

/// Three significant digits and a unit. The first unit stands for `step`, and each next one for `step` times as much.
std::string withUnit(std::uint64_t amount, double step, std::span<const char* const> units) {
    auto scaled = static_cast<double>(amount) / step;
    std::size_t unit = 0;
    for (; scaled >= 999.5 && unit + 1 < units.size(); ++unit) scaled /= step;
    std::string digits = fmt::format("{:.3g}", scaled);
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        //: A number with a fraction. Write the language's decimal separator between its two parts.
        digits = Text::tr("{0}.{1}", digits.substr(0, point), digits.substr(point + 1));
    }
    return digits + " " + units[unit];
}

} // namespace

void Text::setTranslator(Translator translator) {
    installedTranslator() = std::move(translator);
}

std::string Text::translate(const char* source, fmt::format_args args) {
    const Translator& translator = installedTranslator();
    return translator ? fmt::vformat(translator(source), args) : fmt::vformat(source, args);
}

std::string printable(std::string_view text) {
    return escape(text, isVisible);
}

std::string printableLines(std::string_view text) {
    return escape(text, [](char32_t code) { return code == '\n' || code == '\t' || isVisible(code); });
}

std::string validUtf8(std::string_view text) {
    return escape(text, [](char32_t) { return true; });
}

std::string elided(std::string_view text, std::size_t limit) {
    return escape(text, isVisible, limit);
}

std::string formatCount(std::uint64_t count) {
    constexpr std::array kUnits{"K", "M", "G", "T", "P", "E"};
    return count < 1000 ? std::to_string(count) : withUnit(count, 1000, kUnits);
}

std::string formatBytes(std::uint64_t bytes) {
    constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    return bytes < 1024 ? fmt::format("{} B", bytes) : withUnit(bytes, 1024, kUnits);
}

} // namespace netlens
