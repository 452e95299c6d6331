#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace netlens::search {

/// Which part of a node, group or weight a text is. The fields from `Fused` on are searched only by a term that names
/// them, as "fused:relu" does.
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

/// Reads the syntax of docs/search.md. An unfinished query, such as one with an open quote, is no error: only `compile`
/// throws.
[[nodiscard]] Query parseQuery(std::string_view text, const PatternCompiler& compile);

/// Appends the form in which texts and terms are compared: ASCII in lower case, "x" for "×", and no space after a
/// comma.
void appendSearchable(std::string& out, std::string_view text);

} // namespace netlens::search
