#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/torchscript/syntax/lexer.h"
#include "formats/pytorch/torchscript/syntax/tree.h"

#include <unordered_map>

namespace netlens::torchscript {

/// A line is not the Python that PyTorch prints. The statement parser turns it into an opaque statement.
class SyntaxError : public std::exception {};

/// The numbers of one function's variables.
class Variables {
public:
    [[nodiscard]] Expr named(std::string_view name);
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(m_numbers.size()) + 1; }

private:
    std::unordered_map<std::string_view, std::uint32_t> m_numbers;
};

/// Reads the tokens and expressions of one line. Throws `SyntaxError`.
class LineParser {
public:
    LineParser(const Line& line, Variables& variables, ModelBuilder& builder)
        : m_tokens(line.tokens), m_variables(variables), m_builder(builder) {}

    [[nodiscard]] bool atEnd() const { return m_at == m_tokens.size(); }
    /// Passes over the next token if it is this symbol or keyword.
    bool accept(std::string_view text);
    void expect(std::string_view text);
    void expectEnd() const;
    std::string_view name();

    Expr expression();
    /// One expression, or a tuple of several without brackets.
    Expr expressions();

private:
    [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const;
    const Token& next();
    Expr primary();
    Expr named(std::string_view first);
    Expr bracketed(std::string_view opening);
    Expr call(Expr callee);
    Expr subscript(Expr container);
    /// Passes over the comma after an item, and tells whether the list goes on.
    bool listGoesOn(std::string_view closing, bool first);

    std::span<const Token> m_tokens;
    Variables& m_variables;
    ModelBuilder& m_builder;
    std::size_t m_at = 0;
    int m_depth = 0;
};

} // namespace netlens::torchscript
