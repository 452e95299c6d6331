#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace netlens::torchscript {

struct Token {
    enum class Kind : std::uint8_t {
        Name,
        Number, ///< with its sign; also "-inf" and "1.5-2j"
        String, ///< with its quotes
        Symbol, ///< "->", or any other single character
    };
    Kind kind = Kind::Symbol;
    std::string_view text;
};

/// A statement or a block's heading. It goes on over the more deeply indented lines after an open bracket.
struct Line {
    std::size_t indent = 0;
    std::uint32_t number = 0;
    std::string_view text;
    std::vector<Token> tokens; ///< never empty
};

/// Takes any bytes: what is not Python becomes symbols that the parser will not accept.
[[nodiscard]] std::vector<Line> splitLines(std::string_view source);

/// The bytes that a `String` token stands for.
[[nodiscard]] std::string decodeString(std::string_view token);

} // namespace netlens::torchscript
