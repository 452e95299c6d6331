#include "formats/pytorch/checkpoint/flow/code.h"

#include "formats/pytorch/torchscript/syntax/line_parser.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace netlens::pytorch {
namespace {

using torchscript::Expr;
using torchscript::LineParser;
using torchscript::SyntaxError;
using torchscript::Token;
using Tokens = std::span<const Token>;
using OperatorSpelling = std::pair<std::string_view, std::string_view>;

constexpr auto kPrefixOperators =
    std::to_array<OperatorSpelling>({{"-", "neg"}, {"+", "positive"}, {"~", "bitwise_not"}});
constexpr auto kInfixOperators = std::to_array<OperatorSpelling>({{"+", "add"},
                                                                  {"-", "sub"},
                                                                  {"*", "mul"},
                                                                  {"/", "div"},
                                                                  {"//", "floor_divide"},
                                                                  {"%", "remainder"},
                                                                  {"**", "pow"},
                                                                  {"@", "matmul"},
                                                                  {"&", "bitwise_and"},
                                                                  {"|", "bitwise_or"},
                                                                  {"^", "bitwise_xor"},
                                                                  {"<<", "bitwise_left_shift"},
                                                                  {">>", "bitwise_right_shift"},
                                                                  {"==", "eq"},
                                                                  {"!=", "ne"},
                                                                  {"<", "lt"},
                                                                  {"<=", "le"},
                                                                  {">", "gt"},
                                                                  {">=", "ge"}});

/// Turns the TorchScript lexer's tokens into Python's. Saved TorchScript has no operators, so that lexer makes two
/// tokens of "**" and one number of "-x". A variable `ops` is renamed, since `LineParser` takes that name for a module.
std::vector<Token> pythonTokens(Tokens tokens) {
    const auto isOneOf = [](const Token& token, std::string_view characters) {
        return token.kind == Token::Kind::Symbol && token.text.find_first_not_of(characters) == std::string_view::npos;
    };
    std::vector<Token> result;
    for (const Token& token : tokens) {
        const std::string_view text = token.text;
        const Token previous = result.empty() ? Token{Token::Kind::Name} : result.back();
        if (isOneOf(previous, "+-*/%@&|^<>=!") && isOneOf(token, "*/<>=") && previous.text.end() == text.begin()) {
            result.back().text = {previous.text.begin(), text.end()};
        } else if (token.kind == Token::Kind::Number && text.size() > 1 && text[0] == '-' && text != "-inf" &&
                   std::isdigit(static_cast<unsigned char>(text[1])) == 0) {
            result.insert(result.end(),
                          {{Token::Kind::Symbol, text.substr(0, 1)}, {Token::Kind::Name, text.substr(1)}});
        } else {
            result.push_back(text == "ops" && previous.text != "." ? Token{token.kind, "ops_"} : token);
        }
    }
    return result;
}

/// Splits at each `separator` that is outside all brackets.
std::vector<Tokens> splitTokens(Tokens tokens, std::string_view separator) {
    std::vector<Tokens> parts;
    std::int64_t depth = 0;
    auto start = tokens.begin();
    for (auto token = start; token != tokens.end(); ++token) {
        const std::string_view text = token->text;
        depth += text == "(" || text == "[" || text == "{" ? 1 : text == ")" || text == "]" || text == "}" ? -1 : 0;
        if (depth != 0 || text != separator) continue;
        parts.emplace_back(start, token);
        start = token + 1;
    }
    parts.emplace_back(start, tokens.end());
    return parts;
}

class CodeParser {
public:
    explicit CodeParser(ModelBuilder& builder) : m_builder(builder) {}

    Code parse(std::span<const torchscript::Line> lines) && {
        readParameters(pythonTokens(lines.front().tokens));
        for (const torchscript::Line& line : lines.subspan(1)) {
            if (line.indent != lines[1].indent) throw SyntaxError();
            const std::vector<Token> tokens = pythonTokens(line.tokens);
            if (tokens.front().text == "return") {
                m_code.result = expression(Tokens(tokens).subspan(1));
                return std::move(m_code);
            }
            for (const Tokens statement : splitTokens(tokens, ";")) readStatement(statement);
        }
        throw SyntaxError();
    }

private:
    void readParameters(Tokens heading) {
        // "def forward ( ... ) -> type :"
        const Tokens call = splitTokens(splitTokens(heading, ":").front(), "->").front();
        if (call.size() < 5) throw SyntaxError();
        for (Tokens tokens : splitTokens(call.subspan(3, call.size() - 4), ",")) {
            const bool isVariadic = !tokens.empty() && tokens.front().text.starts_with('*');
            tokens = tokens.subspan(isVariadic ? 1 : 0);
            if (tokens.empty() || tokens.front().text == "self" || tokens.front().text == "/") continue;
            const std::vector<Tokens> sides = splitTokens(tokens, "=");
            m_code.parameters.push_back(
                {tokens.front().text, sides.size() > 1 ? expression(sides.back()) : Expr(), isVariadic});
        }
    }

    void readStatement(Tokens tokens) {
        if (tokens.empty()) return;
        const std::vector<Tokens> sides = splitTokens(tokens, "=");
        if (sides.size() == 1) return readUpdate(tokens);
        // Variables are set to None after their last use.
        if (sides.back().size() == 1 && sides.back().front().text == "None") return;
        if (sides.size() > 2) throw SyntaxError();
        const Expr target = expression(splitTokens(sides.front(), ":").front());
        Code::Assignment assignment{.unpacks = target.kind == Expr::Kind::Tuple, .value = expression(sides.back())};
        if (target.kind == Expr::Kind::Index) {
            assignment.value = {Expr::Kind::Operator, "setitem", {target.items[0], target.items[1], assignment.value}};
            assignment.targets = {nameOf(target.items[0])};
        } else {
            for (const Expr& each : assignment.unpacks ? std::span(target.items) : std::span(&target, 1))
                assignment.targets.push_back(nameOf(each));
        }
        m_code.assignments.push_back(std::move(assignment));
    }

    /// "x += y"
    void readUpdate(Tokens tokens) {
        if (tokens.size() < 3 || tokens[0].kind != Token::Kind::Name || !tokens[1].text.ends_with('='))
            throw SyntaxError();
        std::vector<Token> plain(tokens.begin(), tokens.end());
        plain[1].text.remove_suffix(1);
        m_code.assignments.push_back({.targets = {tokens[0].text}, .value = expression(plain)});
    }

    static std::string_view nameOf(const Expr& variable) {
        if (variable.kind != Expr::Kind::Variable) throw SyntaxError();
        return variable.text;
    }

    /// Parses an expression with at most one operator, which is all that torch.fx prints in a statement.
    Expr expression(Tokens tokens) {
        const torchscript::Line line{.tokens = {tokens.begin(), tokens.end()}};
        LineParser parser(line, m_variables, m_builder);
        const auto acceptOperator = [&](std::span<const OperatorSpelling> operators) {
            const auto found = std::ranges::find_if(
                operators, [&](const OperatorSpelling& each) { return parser.accept(each.first); });
            return found != operators.end() ? found->second : std::string_view();
        };
        Expr result{.kind = Expr::Kind::Operator, .text = acceptOperator(kPrefixOperators)};
        result.items.push_back(parser.expressions());
        if (result.text.empty() && parser.atEnd()) return std::move(result.items.front());
        if (result.text.empty()) {
            result.text = acceptOperator(kInfixOperators);
            if (result.text.empty()) throw SyntaxError();
            result.items.push_back(parser.expression());
        }
        parser.expectEnd();
        return result;
    }

    ModelBuilder& m_builder;
    torchscript::Variables m_variables;
    Code m_code;
};

} // namespace

std::optional<Code> parseForward(std::string_view text, ModelBuilder& builder) {
    const std::vector<torchscript::Line> lines = torchscript::splitLines(text);
    const auto heading = std::ranges::find_if(
        lines, [](const torchscript::Line& line) { return line.text.starts_with("def forward("); });
    if (heading == lines.end()) return std::nullopt;
    try {
        return CodeParser(builder).parse({heading, lines.end()});
    } catch (const SyntaxError&) {
        return std::nullopt;
    }
}

} // namespace netlens::pytorch
