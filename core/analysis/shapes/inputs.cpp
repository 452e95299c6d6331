#include "core/analysis/shapes/inputs.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/model/dtype.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace netlens {
namespace {

std::string_view trimmedPart(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

template <typename Number>
std::optional<Number> wholeTextAs(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<Datum> parseConstant(std::string_view text) {
    if (text == "true" || text == "True") return true;
    if (text == "false" || text == "False") return false;
    if (text == "none" || text == "None") return Datum();
    if (const auto integer = wholeTextAs<std::int64_t>(text)) return *integer;
    if (const auto real = wholeTextAs<double>(text)) return *real;
    return std::nullopt;
}

std::optional<InputSpec::Size> parseSize(std::string_view text) {
    if (text == "?" || text == "-1") return InputSpec::Size();
    if (const auto number = wholeTextAs<std::int64_t>(text); number && *number >= 0) return InputSpec::Size{*number};
    const auto inName = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    if (text.empty() || std::isdigit(static_cast<unsigned char>(text.front())) != 0) return std::nullopt;
    if (!std::ranges::all_of(text, inName)) return std::nullopt;
    return InputSpec::Size{.name = std::string(text)};
}

bool parseTensor(std::string_view text, InputSpec& spec) {
    const std::size_t open = text.find('[');
    if (open == std::string_view::npos || open == 0 || !text.ends_with(']')) return false;
    spec.dtype = trimmedPart(text.substr(0, open));
    const std::string_view sizes = trimmedPart(text.substr(open + 1, text.size() - open - 2));
    for (std::size_t start = 0, end = 0; end < sizes.size(); start = end + 1) {
        end = std::min(sizes.find(',', start), sizes.size());
        const auto size = parseSize(trimmedPart(sizes.substr(start, end - start)));
        if (!size) return false;
        spec.shape.push_back(*size);
    }
    return spec.shape.size() <= limits::kRank;
}

} // namespace

InputSpec parseInput(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const bool named = equals != std::string_view::npos;
    const std::string_view content = trimmedPart(named ? text.substr(equals + 1) : text);
    InputSpec spec{.name = std::string(named ? trimmedPart(text.substr(0, equals)) : ""),
                   .constant = parseConstant(content)};
    if (spec.constant) return spec;
    if (!parseTensor(content, spec)) {
        throw Error(Text::tr("“{}” does not describe an input. Write it like x=float32[1,3,224,224].", text));
    }
    StringPool strings;
    if (dtypeNamed(strings.intern(spec.dtype)).bits == 0) {
        throw Error(Text::tr("“{}” is not an element type such as float32, int64 or bool.", spec.dtype));
    }
    return spec;
}

} // namespace netlens
