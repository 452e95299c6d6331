#include "formats/pytorch/torchscript/syntax/lexer.h"

#include "core/base/byte_order_mark.h"
#include "core/base/words.h"

#include <charconv>

namespace netlens::torchscript {
namespace {

constexpr std::string_view kBlanks = " \t\r\f";

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isNamePart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c) ||
           static_cast<unsigned char>(c) >= 0x80;
}

/// The token at the start of `rest`, which is not blank.
Token firstToken(std::string_view rest) {
    const char first = rest.front();
    std::size_t end = 1;
    if (isDigit(first) || (first == '-' && rest.size() > 1 && isNamePart(rest[1]))) {
        while (end < rest.size() && (isNamePart(rest[end]) || rest[end] == '.' || rest[end] == '+' || rest[end] == '-'))
            ++end;
        return {Token::Kind::Number, rest.substr(0, end)};
    }
    if (isNamePart(first)) {
        while (end < rest.size() && isNamePart(rest[end])) ++end;
        return {Token::Kind::Name, rest.substr(0, end)};
    }
    if (first == '"' || first == '\'') {
        while (end < rest.size() && rest[end] != first) end += rest[end] == '\\' ? 2 : 1;
        return end < rest.size() ? Token{Token::Kind::String, rest.substr(0, end + 1)}
                                 : Token{Token::Kind::Symbol, rest};
    }
    return {Token::Kind::Symbol, rest.substr(0, rest.starts_with("->") ? 2 : 1)};
}

/// Adds the tokens of `text` to `line`, and returns how many more brackets they open than close.
std::int64_t addTokens(std::string_view text, Line& line) {
    constexpr std::size_t kUsualTokens = 16;
    line.tokens.reserve(kUsualTokens);
    std::int64_t opened = 0;
    std::size_t at = text.find_first_not_of(kBlanks);
    while (at < text.size() && text[at] != '#') {
        const Token& token = line.tokens.emplace_back(firstToken(text.substr(at)));
        const char c = token.text.front();
        opened +=
            static_cast<int>(c == '(' || c == '[' || c == '{') - static_cast<int>(c == ')' || c == ']' || c == '}');
        at = text.find_first_not_of(kBlanks, at + token.text.size());
    }
    line.text = {line.tokens.front().text.begin(), line.tokens.back().text.end()};
    return opened;
}

} // namespace

std::vector<Line> splitLines(std::string_view source) {
    source = withoutByteOrderMark(source);
    std::vector<Line> lines;
    std::int64_t open = 0;
    for (std::uint32_t number = 1; !source.empty(); ++number) {
        const std::string_view text = takeUntil(source, '\n');
        const std::size_t indent = text.find_first_not_of(kBlanks);
        if (indent == std::string_view::npos || text[indent] == '#') continue;
        // A line continues an open bracket only if it is indented more, so a bracket that is never closed spoils one
        // statement and not the rest of the file.
        if (open <= 0 || indent <= lines.back().indent) {
            lines.push_back({.indent = indent, .number = number});
            open = 0;
        }
        open += addTokens(text, lines.back());
    }
    return lines;
}

std::string decodeString(std::string_view token) {
    constexpr std::string_view kLetters = "abfnrtv";
    constexpr std::string_view kControls = "\a\b\f\n\r\t\v";
    std::string result;
    const char* const end = &token.back();
    for (const char* at = token.data() + 1; at < end;) {
        const char next = *at++;
        if (next != '\\') {
            result += next;
            continue;
        }
        unsigned code = 0;
        const bool hex = *at == 'x';
        const auto digits = std::from_chars(at + (hex ? 1 : 0), end - at > 3 ? at + 3 : end, code, hex ? 16 : 8);
        if (digits.ec == std::errc()) {
            result += static_cast<char>(code);
            at = digits.ptr;
        } else {
            const std::size_t letter = kLetters.find(*at);
            result += letter != std::string_view::npos ? kControls[letter] : *at;
            ++at;
        }
    }
    return result;
}

} // namespace netlens::torchscript
