#include "formats/pytorch/export/symbolic.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace netlens::pytorch {
namespace {

constexpr int kDeepestExpression = 64;

/// How tightly a printed expression holds together. PyTorch's floor division and remainder rank with relations.
enum class Precedence : std::uint8_t { Logic, Relation, Sum, Product, Power, Atom };

struct Printed {
    std::string text;
    Precedence precedence = Precedence::Atom;

    [[nodiscard]] std::string asOperandOf(Precedence outer) const {
        return precedence > outer ? text : "(" + text + ")";
    }
};

struct Infix {
    std::string_view function;
    std::string_view sign;
    Precedence precedence;
};

constexpr auto kInfixes = std::to_array<Infix>({
    {"Pow", "**", Precedence::Power},
    {"Rational", "/", Precedence::Product},
    {"LessThan", " <= ", Precedence::Relation},
    {"GreaterThan", " >= ", Precedence::Relation},
    {"StrictLessThan", " < ", Precedence::Relation},
    {"StrictGreaterThan", " > ", Precedence::Relation},
    {"And", " & ", Precedence::Logic},
    {"Or", " | ", Precedence::Logic},
});

std::string joinedOperands(const std::vector<Printed>& operands, std::string_view sign,
                           std::optional<Precedence> outer) {
    std::string text;
    for (const Printed& operand : operands) {
        if (&operand != operands.data()) text += sign;
        text += outer ? operand.asOperandOf(*outer) : operand.text;
    }
    return text;
}

Printed printedSum(const std::vector<Printed>& terms) {
    std::string text = terms.front().asOperandOf(Precedence::Relation);
    for (auto term = terms.begin() + 1; term != terms.end(); ++term) {
        const std::string next = term->asOperandOf(Precedence::Relation);
        const bool negative = next.starts_with('-');
        text.append(negative ? " - " : " + ").append(next, negative ? 1 : 0);
    }
    return {text, Precedence::Sum};
}

Printed printedCall(std::string_view function, const std::vector<Printed>& operands) {
    if (!operands.empty()) {
        if (function == "Symbol" || function == "Integer" || function == "Float") return operands.front();
        if (function == "Add") return printedSum(operands);
        if (function == "Mul") {
            std::string text = joinedOperands(operands, "*", Precedence::Sum);
            if (text.starts_with("-1*")) text.erase(1, 2);
            return {text, Precedence::Product};
        }
        if (function == "FloorDiv")
            return {"(" + joinedOperands(operands, "//", Precedence::Power) + ")", Precedence::Relation};
        if (const auto* infix = std::ranges::find(kInfixes, function, &Infix::function); infix != kInfixes.end()) {
            const Precedence outer = std::max(infix->precedence, Precedence::Relation);
            return {joinedOperands(operands, infix->sign, outer), infix->precedence};
        }
    }
    if (function == "Equality") function = "Eq";
    if (function == "Unequality") function = "Ne";
    return {fmt::format("{}({})", function, joinedOperands(operands, ", ", std::nullopt)),
            function.ends_with("Mod") ? Precedence::Relation : Precedence::Atom};
}

/// Takes one word or call from the start of `text`.
std::optional<Printed> takeExpression(std::string_view& text, int depth) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    std::string_view word = text.substr(0, text.find_first_of("(),"));
    text.remove_prefix(word.size());
    if (!text.starts_with('(')) {
        if (word.size() >= 2 && word.front() == '\'') word = word.substr(1, word.size() - 2);
        return Printed{std::string(word)};
    }
    if (depth == kDeepestExpression || word.find_first_of(" *+/") != std::string_view::npos) return std::nullopt;
    std::vector<Printed> operands;
    do {
        text.remove_prefix(1);
        const bool isKeyword = text.substr(0, text.find_first_of("(),")).find('=') != std::string_view::npos;
        std::optional<Printed> operand = takeExpression(text, depth + 1);
        if (!operand) return std::nullopt;
        if (!isKeyword) operands.push_back(std::move(*operand));
    } while (text.starts_with(','));
    if (!text.starts_with(')')) return std::nullopt;
    text.remove_prefix(1);
    return printedCall(word, operands);
}

} // namespace

std::string printedExpression(std::string_view text) {
    const bool usesConstructors = text.find("Symbol(") != std::string_view::npos || text.starts_with("Integer(");
    std::string_view rest = text;
    const std::optional<Printed> printed = usesConstructors ? takeExpression(rest, 0) : std::nullopt;
    return printed && rest.empty() ? printed->text : std::string(text);
}

} // namespace netlens::pytorch
