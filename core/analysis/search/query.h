#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace netlens::search {

/// What a text says about the thing that can be found by it. Those from `Fused` on are found only through their
/// filters.
enum class Field : std::uint8_t {
    Name,
    Module,
    Operator,
    Attribute,
    DType,
    Shape,
    Type,
    Backend,
    Fused,
    Source,
    Property
};

/// Whether a regular expression occurs in a text. May throw `Error`.
using Matcher = std::function<bool(std::string_view text)>;
/// Makes a matcher that ignores case. Throws `Error` if the pattern is not a regular expression.
using PatternCompiler = std::function<Matcher(std::string_view pattern)>;

struct Term {
    std::optional<Field> field; ///< nothing for any
    bool negated = false;
    std::string text; ///< as `appendSearchable` makes it; unused if there is a pattern
    Matcher pattern;
};

/// A hit satisfies every term.
using Query = std::vector<Term>;

/// Reads what docs/search.md describes. Anything half typed is taken as far as it goes; only `compile` throws.
[[nodiscard]] Query parseQuery(std::string_view text, const PatternCompiler& compile);

/// Appends the form in which texts and terms are compared: ASCII in lower case, "x" for "×", and no space after a
/// comma.
void appendSearchable(std::string& out, std::string_view text);

} // namespace netlens::search
