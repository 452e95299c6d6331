#include "formats/pytorch/torchscript/syntax/line_parser.h"

#include "core/base/limits.h"
#include "core/base/parse_number.h"

#include <charconv>

namespace netlens::torchscript {
namespace {

Expr wrapped(Expr::Kind kind, Expr inner, std::string_view text = {}) {
    Expr outer{.kind = kind, .text = text};
    outer.items.push_back(std::move(inner));
    return outer;
}

Term numberLiteral(std::string_view text) {
    if (const auto integer = parseNumber<std::int64_t>(text)) return *integer;
    const char* const end = text.data() + text.size();
    double real = 0;
    if (std::from_chars(text.data(), end, real).ptr == end) return real;
    if (text.ends_with('j')) return TextConstant{TextConstant::Kind::Complex, text};
    throw SyntaxError();
}

} // namespace

Expr Variables::named(std::string_view name) {
    return {.kind = Expr::Kind::Variable, .text = name, .index = m_numbers.try_emplace(name, count()).first->second};
}

std::string_view LineParser::peek(std::size_t ahead) const {
    return m_at + ahead < m_tokens.size() ? m_tokens[m_at + ahead].text : std::string_view();
}

const Token& LineParser::next() {
    if (atEnd()) throw SyntaxError();
    return m_tokens[m_at++];
}

bool LineParser::accept(std::string_view text) {
    if (peek() != text) return false;
    ++m_at;
    return true;
}

void LineParser::expect(std::string_view text) {
    if (!accept(text)) throw SyntaxError();
}

void LineParser::expectEnd() const {
    if (!atEnd()) throw SyntaxError();
}

std::string_view LineParser::name() {
    const Token& token = next();
    if (token.kind != Token::Kind::Name) throw SyntaxError();
    return token.text;
}

bool LineParser::listGoesOn(std::string_view closing, bool first) {
    if (accept(closing)) return false;
    if (first) return true;
    expect(",");
    return !accept(closing);
}

Expr LineParser::expressions() {
    Expr first = expression();
    if (peek() != ",") return first;
    Expr tuple = wrapped(Expr::Kind::Tuple, std::move(first));
    while (accept(",") && !atEnd() && peek() != "=" && peek() != ")" && peek() != "]")
        tuple.items.push_back(expression());
    return tuple;
}

Expr LineParser::expression() {
    const int outerDepth = m_depth;
    ++m_depth;
    if (m_depth > limits::kNesting) throw SyntaxError();
    Expr result = primary();
    // Each suffix makes the tree deeper too.
    for (; m_depth <= limits::kNesting; ++m_depth) {
        if (accept(".")) {
            result = wrapped(Expr::Kind::Attribute, std::move(result), name());
        } else if (accept("(")) {
            result = call(std::move(result));
        } else if (accept("[")) {
            result = subscript(std::move(result));
        } else {
            m_depth = outerDepth;
            return result;
        }
    }
    throw SyntaxError();
}

Expr LineParser::primary() {
    const Token& token = next();
    switch (token.kind) {
    case Token::Kind::Name: return named(token.text);
    case Token::Kind::Number: return literalExpr(numberLiteral(token.text));
    case Token::Kind::String: return literalExpr(makeString(m_builder.intern(decodeString(token.text))));
    case Token::Kind::Symbol: break;
    }
    return bracketed(token.text);
}

Expr LineParser::named(std::string_view first) {
    if (first == "None") return literalExpr(nullptr);
    if (first == "True" || first == "False") return literalExpr(first == "True");
    if (first == "inf" || first == "nan") return literalExpr(numberLiteral(first));
    // PyTorch never gives a variable one of these names.
    if (first != "torch" && first != "ops" && first != "__torch__" && first != "CONSTANTS")
        return m_variables.named(first);
    std::string_view last = first;
    while (accept(".")) {
        last = name();
        if (first == "CONSTANTS") break;
    }
    return {.kind = Expr::Kind::Global, .text = {first.begin(), last.end()}};
}

Expr LineParser::bracketed(std::string_view opening) {
    if (opening == "(") {
        Expr inner = peek() == ")" ? Expr{.kind = Expr::Kind::Tuple} : expressions();
        expect(")");
        return inner;
    }
    if (opening != "[" && opening != "{") throw SyntaxError();
    const bool isDict = opening == "{";
    Expr result{.kind = isDict ? Expr::Kind::Dict : Expr::Kind::List};
    while (listGoesOn(isDict ? "}" : "]", result.items.empty())) {
        result.items.push_back(expression());
        if (!isDict) continue;
        expect(":");
        result.items.push_back(expression());
    }
    return result;
}

Expr LineParser::call(Expr callee) {
    Expr result = wrapped(Expr::Kind::Call, std::move(callee), m_tokens[m_at - 1].text);
    while (listGoesOn(")", result.items.size() == 1)) {
        if (peek(1) != "=") {
            result.items.push_back(expression());
            continue;
        }
        const std::string_view keyword = name();
        expect("=");
        result.items.push_back(wrapped(Expr::Kind::Keyword, expression(), keyword));
    }
    return result;
}

Expr LineParser::subscript(Expr container) {
    Expr result = wrapped(Expr::Kind::Index, std::move(container));
    result.items.push_back(peek() == ":" ? literalExpr(nullptr) : expressions());
    if (accept(":")) {
        result.kind = Expr::Kind::Slice;
        result.items.push_back(peek() == "]" ? literalExpr(nullptr) : expression());
    }
    expect("]");
    return result;
}

} // namespace netlens::torchscript
