#include "core/operations/formula.h"

#include <algorithm>

// The canonical form of a formula, and its text.
namespace netlens::shapes {
namespace {

using Term = Formula::Term;

/// In characters. A longer formula becomes unknown, which bounds the work of each step of arithmetic.
constexpr std::size_t kLongestFormula = 200;

bool termComesBefore(const Term& a, const Term& b) {
    if (a.factors.size() != b.factors.size()) return a.factors.size() > b.factors.size();
    return std::ranges::lexicographical_compare(a.factors, b.factors, comesBefore);
}

void appendTerm(std::string& text, const Term& term, bool alone) {
    const bool negative = term.coefficient < 0;
    const bool leadingMinus = negative && text.empty();
    text += text.empty() ? (negative ? "-" : "") : (negative ? " - " : " + ");
    const std::int64_t magnitude = std::abs(term.coefficient);
    const bool withNumber = magnitude != 1 || term.factors.empty();
    if (withNumber) text += std::to_string(magnitude);
    for (const auto& factor : term.factors) {
        if (withNumber || &factor != term.factors.data()) text += '*';
        const bool inProduct = withNumber || leadingMinus || term.factors.size() > 1;
        const bool brackets =
            factor->needsBrackets && (inProduct || (!alone && factor->kind == Formula::Factor::Kind::Name));
        text.append(brackets ? "(" : "").append(factor->text).append(brackets ? ")" : "");
    }
}

/// Writes the positive terms before the negative ones.
std::string textOf(const Formula::Terms& terms) {
    std::string text;
    for (const bool negative : {false, true}) {
        for (const Term& term : terms) {
            if ((term.coefficient < 0) == negative) appendTerm(text, term, terms.size() == 1);
        }
    }
    return text;
}

std::string operandText(const Int& number, bool bracketed) {
    if (number.known()) return std::to_string(number.value());
    const Term& first = number.formula()->terms.front();
    const bool simple = number.formula()->terms.size() == 1 && first.coefficient == 1 && first.factors.size() == 1 &&
                        !first.factors.front()->needsBrackets;
    return bracketed && !simple ? "(" + number.formula()->text + ")" : number.formula()->text;
}

} // namespace

bool comesBefore(const std::shared_ptr<const Formula::Factor>& a, const std::shared_ptr<const Formula::Factor>& b) {
    return a != b && a->text < b->text;
}

Formula::Terms termsOf(const Int& number) {
    return number.known() ? Formula::Terms{{number.value()}} : number.formula()->terms;
}

Int sumOf(Formula::Terms terms) {
    std::ranges::sort(terms, termComesBefore);
    Formula formula;
    for (Term& term : terms) {
        if (formula.terms.empty() || termComesBefore(formula.terms.back(), term)) {
            formula.terms.push_back(std::move(term));
            continue;
        }
        std::int64_t& sum = formula.terms.back().coefficient;
        if (__builtin_add_overflow(sum, term.coefficient, &sum)) return {};
    }
    std::erase_if(formula.terms, [](const Term& term) { return term.coefficient == 0; });
    if (formula.terms.empty()) return 0;
    if (formula.terms.front().factors.empty()) return formula.terms.front().coefficient;
    for (const Term& term : formula.terms) {
        if (term.coefficient == INT64_MIN) return {};
        for (const auto& factor : term.factors) formula.anonymous |= factor->anonymous;
    }
    formula.text = textOf(formula.terms);
    return formula.text.size() <= kLongestFormula ? Int(std::make_shared<const Formula>(std::move(formula))) : Int();
}

Int numberOf(Formula::Factor factor) {
    return sumOf({{1, {std::make_shared<const Formula::Factor>(std::move(factor))}}});
}

Int unsimplified(Formula::Factor::Kind kind, const Int& left, const Int& right) {
    using enum Formula::Factor::Kind;
    std::string first = operandText(left, kind == Quotient);
    std::string second = operandText(right, kind == Quotient);
    // The operands of min and max have one order, so that equal formulas have the same text.
    if (kind != Quotient && (left.known() || (!right.known() && second < first))) std::swap(first, second);
    return numberOf({.kind = kind,
                     .text = kind == Quotient ? first + "//" + second
                                              : (kind == Minimum ? "min(" : "max(") + first + ", " + second + ")",
                     .left = left,
                     .right = right,
                     .anonymous = left.isVague() || right.isVague(),
                     .needsBrackets = kind == Quotient});
}

} // namespace netlens::shapes
