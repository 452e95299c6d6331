#include "formats/common/layers/text.h"

#include "core/base/error.h"
#include "core/base/parse_number.h"
#include "core/base/words.h"

#include <cfloat>
#include <charconv>
#include <cmath>

namespace netlens::layers {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::string_view wordAt(std::string_view words, std::int64_t index, char separator) {
    for (; index > 0 && !words.empty(); --index) takeUntil(words, separator);
    return index == 0 ? takeUntil(words, separator) : "";
}

std::optional<Datum> takeNumber(std::string_view& text) {
    const char* first = text.data() + (text.starts_with('+') ? 1 : 0);
    const char* last = text.data() + text.size();
    std::int64_t whole = 0;
    double real = 0;
    const std::from_chars_result asWhole = std::from_chars(first, last, whole);
    const std::from_chars_result asReal = std::from_chars(first, last, real);
    // A word such as "inference" only starts like infinity.
    if (asReal.ec != std::errc() || (!std::isfinite(real) && asReal.ptr != last)) return std::nullopt;
    text = {asReal.ptr, last};
    if (asWhole.ec == std::errc() && asWhole.ptr == asReal.ptr) return whole;
    return std::abs(real) <= FLT_MAX ? Datum(static_cast<float>(real)) : Datum(real);
}

Datum wholeIfExact(Datum number) {
    const auto* real = number.as<float>();
    if (real != nullptr && std::abs(*real) < 1e9F && std::trunc(*real) == *real)
        return static_cast<std::int64_t>(*real);
    return number;
}

std::optional<std::int64_t> integerIn(std::string_view text) {
    return parseNumber<std::int64_t>(trimmed(text));
}

std::optional<bool> flagIn(std::string_view text) {
    if (text == "true" || text == "True") return true;
    if (text == "false" || text == "False") return false;
    return std::nullopt;
}

Datum settingOf(std::string_view text, ModelBuilder& builder, bool lenient) {
    DatumList numbers;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view item = trimmed(takeUntil(rest, ','));
        std::optional<Datum> number = takeNumber(item);
        if (!number || (!item.empty() && !lenient)) return builder.intern(text);
        numbers.push_back(std::move(*number));
    }
    return numbers.size() == 1 ? std::move(numbers.front()) : Datum(std::move(numbers));
}

void throwDamagedAt(std::size_t line, std::string_view what) {
    throw Error(Text::tr("The file is truncated or damaged at line {0}: {1}", line, elided(what, 200)));
}

} // namespace netlens::layers
