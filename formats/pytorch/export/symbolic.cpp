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
enum class Binding : std::uint8_t { Logic, Relation, Sum, Product, Power, Atom };

struct Printed {
    std::string text;
    Binding binding = Binding::Atom;

    [[nodiscard]] std::string above(Binding outer) const { return binding > outer ? text : "(" + text + ")"; }
};

struct Infix {
    std::string_view function;
    std::string_view sign;
    Binding binding;
};

constexpr auto kInfixes = std::to_array<Infix>({
    {"Pow", "**", Binding::Power},
    {"Rational", "/", Binding::Product},
    {"LessThan", " <= ", Binding::Relation},
    {"GreaterThan", " >= ", Binding::Relation},
    {"StrictLessThan", " < ", Binding::Relation},
    {"StrictGreaterThan", " > ", Binding::Relation},
    {"And", " & ", Binding::Logic},
    {"Or", " | ", Binding::Logic},
});

std::string joinedOperands(const std::vector<Printed>& operands, std::string_view sign, std::optional<Binding> outer) {
    std::string text;
    for (const Printed& operand : operands) {
        if (&operand != operands.data()) text += sign;
        text += outer ? operand.above(*outer) : operand.text;
    }
    return text;
}

Printed printedSum(const std::vector<Printed>& terms) {
    std::string text = terms.front().above(Binding::Relation);
    for (auto term = terms.begin() + 1; term != terms.end(); ++term) {
        const std::string next = term->above(Binding::Relation);
        const bool negative = next.starts_with('-');
        text.append(negative ? " - " : " + ").append(next, negative ? 1 : 0);
    }
    return {text, Binding::Sum};
}

Printed printedCall(std::string_view function, const std::vector<Printed>& operands) {
    if (!operands.empty()) {
        if (function == "Symbol" || function == "Integer" || function == "Float") return operands.front();
        if (function == "Add") return printedSum(operands);
        if (function == "Mul") {
            std::string text = joinedOperands(operands, "*", Binding::Sum);
            if (text.starts_with("-1*")) text.erase(1, 2);
            return {text, Binding::Product};
        }
        if (function == "FloorDiv")
            return {"(" + joinedOperands(operands, "//", Binding::Power) + ")", Binding::Relation};
        if (const auto* infix = std::ranges::find(kInfixes, function, &Infix::function); infix != kInfixes.end()) {
            const Binding outer = std::max(infix->binding, Binding::Relation);
            return {joinedOperands(operands, infix->sign, outer), infix->binding};
        }
    }
    if (function == "Equality") function = "Eq";
    if (function == "Unequality") function = "Ne";
    return {fmt::format("{}({})", function, joinedOperands(operands, ", ", std::nullopt)),
            function.ends_with("Mod") ? Binding::Relation : Binding::Atom};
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
