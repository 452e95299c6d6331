#include "core/analysis/shapes/inputs.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/parse_number.h"
#include "core/model/dtype.h"
#include "core/operations/int.h"

#include <algorithm>
#include <array>

namespace netlens {
namespace {

std::string_view trimmedPart(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::optional<Datum> parseConstant(std::string_view text) {
    if (text == "true" || text == "True") return true;
    if (text == "false" || text == "False") return false;
    if (text == "none" || text == "None") return Datum();
    if (const auto integer = parseNumber<std::int64_t>(text)) return *integer;
    if (const auto real = parseNumber<double>(text)) return *real;
    return std::nullopt;
}

std::optional<InputSpec::Size> parseSize(std::string_view text) {
    if (text == "?" || text == "-1") return InputSpec::Size();
    if (const auto number = parseNumber<std::int64_t>(text); number && *number >= 0) return InputSpec::Size{*number};
    if (!shapes::Int::isFormula(text)) return std::nullopt;
    return InputSpec::Size{.name = std::string(text)};
}

/// Splits at the commas that are in no brackets.
std::vector<std::string_view> partsOfList(std::string_view text) {
    std::vector<std::string_view> parts;
    std::ptrdiff_t depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '[' || text[at] == '(') ++depth;
        if (text[at] == ']' || text[at] == ')') --depth;
        if (text[at] != ',' || depth != 0) continue;
        parts.push_back(trimmedPart(text.substr(start, at - start)));
        start = at + 1;
    }
    if (!trimmedPart(text).empty()) parts.push_back(trimmedPart(text.substr(start)));
    return parts;
}

/// PyTorch prints a dtype as `torch.int64`, and also takes `long` for it.
std::string_view plainDtypeName(std::string_view name) {
    constexpr std::string_view kModule = "torch.";
    static constexpr auto kAliases =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"half", "float16"},
                                                                      {"float", "float32"},
                                                                      {"double", "float64"},
                                                                      {"short", "int16"},
                                                                      {"int", "int32"},
                                                                      {"long", "int64"},
                                                                      {"cfloat", "complex64"},
                                                                      {"cdouble", "complex128"}});
    if (name.starts_with(kModule)) name.remove_prefix(kModule.size());
    for (const auto& [alias, plain] : kAliases) {
        if (name == alias) return plain;
    }
    return name;
}

bool parseTensor(std::string_view text, InputSpec& spec) {
    const std::size_t open = text.find('[');
    if (open == std::string_view::npos || open == 0 || !text.ends_with(']')) return false;
    spec.dtype = plainDtypeName(trimmedPart(text.substr(0, open)));
    for (const std::string_view part : partsOfList(text.substr(open + 1, text.size() - open - 2))) {
        const auto size = parseSize(part);
        if (!size) return false;
        spec.shape.push_back(*size);
    }
    StringPool strings;
    if (dtypeNamed(strings.intern(spec.dtype)).bits == 0) {
        throw Error(Text::tr("“{}” is not an element type such as float32, int64 or bool.", spec.dtype));
    }
    return spec.shape.size() <= limits::kRank;
}

bool parseContent(std::string_view text, InputSpec& spec, int depth) {
    spec.constant = parseConstant(text);
    if (spec.constant) return true;
    if (!text.starts_with('(') || !text.ends_with(')')) return parseTensor(text, spec);
    for (const std::string_view part : partsOfList(text.substr(1, text.size() - 2))) {
        if (depth == limits::kNesting || !parseContent(part, spec.items.emplace_back(), depth + 1)) return false;
    }
    return !spec.items.empty();
}

} // namespace

InputSpec parseInput(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const bool named = equals != std::string_view::npos;
    InputSpec spec{.name = std::string(named ? trimmedPart(text.substr(0, equals)) : "")};
    if (!parseContent(trimmedPart(named ? text.substr(equals + 1) : text), spec, 0)) {
        throw Error(Text::tr("“{}” does not describe an input. Write it like x=float32[1,3,224,224].", text));
    }
    return spec;
}

} // namespace netlens
