#include "core/operations/int.h"

#include "core/operations/formula.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace netlens::shapes {
namespace {

using FactorKind = Formula::Factor::Kind;

/// How many minima and maxima in one formula are taken apart to find its sign.
constexpr int kMostCases = 3;

bool eitherIsUnknown(const Int& a, const Int& b) {
    return a == Int() || b == Int();
}

/// The factor of a term that has only one, if it is of this kind.
const Formula::Factor* onlyFactorOf(const Formula::Term& term, FactorKind kind) {
    return term.factors.size() == 1 && term.factors.front()->kind == kind ? term.factors.front().get() : nullptr;
}

/// A number that `number` is never below; unknown if none is found.
Int lowerBoundOf(const Int& number, std::int64_t leastSize);

Int lowerBoundOf(const Formula::Factor& factor, std::int64_t leastSize) {
    if (factor.kind == FactorKind::Name) return leastSize;
    const Int left = lowerBoundOf(factor.left, leastSize);
    const Int right = lowerBoundOf(factor.right, leastSize);
    if (factor.kind == FactorKind::Minimum) return minimum(left, right);
    if (factor.kind == FactorKind::Maximum) return !left.known() ? right : !right.known() ? left : maximum(left, right);
    if (factor.right.known()) return floorDivide(left, right);
    return isAtMost(0, left) && isAtMost(0, right) ? Int(0) : Int();
}

Int lowerBoundOf(const Int& number, std::int64_t leastSize) {
    if (number.formula() == nullptr) return number;
    Int sum = 0;
    for (const Formula::Term& term : number.formula()->terms) {
        Int bound = term.coefficient;
        for (const auto& factor : term.factors) {
            const Int least = lowerBoundOf(*factor, leastSize);
            if (term.coefficient < 0 || !least.known() || (least.value() < 0 && term.factors.size() > 1)) return {};
            bound = bound * least;
        }
        sum = sum + bound;
    }
    return sum;
}

/// Where the lower bound does not decide it, this tries both operands of a minimum or maximum, up to `cases` deep.
bool isNeverNegative(const Int& number, std::int64_t leastSize, int cases) {
    if (const Int bound = lowerBoundOf(number, leastSize); bound.known() && bound.value() >= 0) return true;
    if (number.formula() == nullptr || cases == 0) return false;
    for (const Formula::Term& term : number.formula()->terms) {
        const auto holdsFor = [&](const Int& operand) {
            return isNeverNegative(number - sumOf({term}) + operand * term.coefficient, leastSize, cases - 1);
        };
        for (const FactorKind kind : {FactorKind::Minimum, FactorKind::Maximum}) {
            const Formula::Factor* factor = onlyFactorOf(term, kind);
            if (factor == nullptr) continue;
            const bool takesLarger = (kind == FactorKind::Maximum) == (term.coefficient > 0);
            return takesLarger ? holdsFor(factor->left) || holdsFor(factor->right)
                               : holdsFor(factor->left) && holdsFor(factor->right);
        }
    }
    return false;
}

/// Divides by a formula, by polynomial long division. Unknown if there is a remainder.
Int exactQuotient(Int rest, const Int& divisor) {
    const Formula::Term& lead = divisor.formula()->terms.front();
    Int quotient = 0;
    while (rest.formula() != nullptr && quotient != Int()) {
        const Formula::Term& first = rest.formula()->terms.front();
        if (first.coefficient % lead.coefficient != 0 ||
            !std::ranges::includes(first.factors, lead.factors, comesBefore))
            return {};
        Formula::Term term{first.coefficient / lead.coefficient};
        std::ranges::set_difference(first.factors, lead.factors, std::back_inserter(term.factors), comesBefore);
        const Int step = sumOf({std::move(term)});
        quotient = quotient + step;
        rest = rest - step * divisor;
    }
    return rest.is(0) ? quotient : Int();
}

/// Floor division by a positive number. Terms that are multiples of it are divided outright, as in `(2*a + b)//2` =
/// `a + b//2`, and a quotient of a quotient becomes one, as in `a//2//3` = `a//6`.
Int dividedByNumber(const Formula& formula, std::int64_t divisor) {
    Formula::Terms whole;
    Formula::Terms rest;
    std::int64_t constant = 0;
    std::int64_t common = divisor;
    for (const Formula::Term& term : formula.terms) {
        if (term.factors.empty()) {
            constant = (term.coefficient % divisor) + (term.coefficient % divisor < 0 ? divisor : 0);
            whole.push_back({floorDivide(term.coefficient, divisor).value()});
        } else if (term.coefficient % divisor == 0) {
            whole.push_back({term.coefficient / divisor, term.factors});
        } else {
            rest.push_back(term);
            common = std::gcd(common, term.coefficient);
        }
    }
    if (rest.empty()) return sumOf(std::move(whole));
    for (Formula::Term& term : rest) term.coefficient /= common;
    const Int dividend = sumOf(rest) + constant / common;
    divisor /= common;
    if (dividend == Int()) return {};
    const Formula::Factor* inner = onlyFactorOf(rest.front(), FactorKind::Quotient);
    if (inner == nullptr || rest.size() > 1 || rest.front().coefficient != 1 || !inner->right.known())
        return sumOf(std::move(whole)) + unsimplified(FactorKind::Quotient, dividend, divisor);
    return sumOf(std::move(whole)) +
           floorDivide(inner->left + inner->right * (constant / common), inner->right * divisor);
}

Int dividedByFormula(const Int& dividend, const Int& divisor) {
    Formula::Terms terms = termsOf(divisor);
    std::int64_t common = 0;
    for (const Formula::Term& term : terms) common = std::gcd(common, term.coefficient);
    for (Formula::Term& term : terms) term.coefficient /= common;
    const Int quotient = exactQuotient(dividend, sumOf(std::move(terms)));
    return quotient != Int() ? floorDivide(quotient, common) : unsimplified(FactorKind::Quotient, dividend, divisor);
}

} // namespace

bool Int::isVague() const {
    return !m_known && (m_formula == nullptr || m_formula->anonymous);
}

std::int64_t Int::value() const {
    if (!m_known) throw Undecided();
    return m_value;
}

std::string_view Int::symbol() const {
    return m_formula != nullptr ? std::string_view(m_formula->text) : std::string_view();
}

Int operator+(const Int& a, const Int& b) {
    if (a.is(0)) return b;
    if (b.is(0)) return a;
    std::int64_t sum = 0;
    if (a.known() && b.known()) return __builtin_add_overflow(a.value(), b.value(), &sum) ? Int() : Int(sum);
    if (eitherIsUnknown(a, b)) return {};
    Formula::Terms terms = termsOf(a);
    for (Formula::Term& term : termsOf(b)) terms.push_back(std::move(term));
    return sumOf(std::move(terms));
}

Int operator-(const Int& a, const Int& b) {
    return a.formula() != nullptr && a == b ? Int(0) : a + b * -1;
}

Int operator*(const Int& a, const Int& b) {
    if (a.is(1) || b.is(0)) return b;
    if (b.is(1) || a.is(0)) return a;
    std::int64_t result = 0;
    if (a.known() && b.known()) return __builtin_mul_overflow(a.value(), b.value(), &result) ? Int() : Int(result);
    if (eitherIsUnknown(a, b)) return {};
    const Formula::Terms rightTerms = termsOf(b);
    Formula::Terms terms;
    for (const Formula::Term& left : termsOf(a)) {
        for (const Formula::Term& right : rightTerms) {
            Formula::Term& term = terms.emplace_back();
            if (__builtin_mul_overflow(left.coefficient, right.coefficient, &term.coefficient)) return {};
            std::ranges::merge(left.factors, right.factors, std::back_inserter(term.factors), comesBefore);
        }
    }
    return sumOf(std::move(terms));
}

Int floorDivide(const Int& a, const Int& b) {
    require(!b.is(0));
    if (b.is(1) || b.is(-1)) return a * b;
    if (eitherIsUnknown(a, b)) return {};
    if (!b.known()) return a == b ? Int(1) : dividedByFormula(a, b);
    if (!a.known()) return b.value() < 0 ? floorDivide(a * -1, b * -1) : dividedByNumber(*a.formula(), b.value());
    const bool roundedUp = a.value() % b.value() != 0 && (a.value() < 0) != (b.value() < 0);
    return a.value() / b.value() - (roundedUp ? 1 : 0);
}

Int ceilDivide(const Int& a, const Int& b) {
    if (b.is(1)) return a;
    // "(h + 1)//2" reads better than "-(-h//2)", and is how a convolution's size comes out.
    return !a.known() && isAtMost(1, b) ? floorDivide(a + (b - 1), b) : floorDivide(a * -1, b) * -1;
}

Int minimum(const Int& a, const Int& b, std::int64_t leastSize) {
    if (eitherIsUnknown(a, b)) return {};
    return isAtMost(a, b, leastSize) ? a : isAtMost(b, a, leastSize) ? b : unsimplified(FactorKind::Minimum, a, b);
}

Int maximum(const Int& a, const Int& b, std::int64_t leastSize) {
    if (eitherIsUnknown(a, b)) return {};
    return isAtMost(a, b, leastSize) ? b : isAtMost(b, a, leastSize) ? a : unsimplified(FactorKind::Maximum, a, b);
}

bool isAtMost(const Int& a, const Int& b, std::int64_t leastSize) {
    return a.known() && b.known() ? a.value() <= b.value() : isNeverNegative(b - a, leastSize, kMostCases);
}

Int truncated(double number) {
    return std::abs(number) < 0x1p63 ? Int(static_cast<std::int64_t>(number)) : Int();
}

Int product(std::span<const Int> sizes) {
    // Numbers first, since each step with a formula makes a new one.
    Int numbers = 1;
    Int formulas = 1;
    for (const Int& size : sizes) {
        Int& part = size.known() ? numbers : formulas;
        part = part * size;
    }
    return numbers * formulas;
}

Int substituted(const Int& number, const std::function<std::optional<Int>(std::string_view)>& sizeOf) {
    if (number.formula() == nullptr) return number;
    const auto replace = [&](const std::shared_ptr<const Formula::Factor>& factor) {
        if (factor->kind == FactorKind::Name) {
            const std::optional<Int> size = sizeOf(factor->text);
            return size ? *size : sumOf({{1, {factor}}});
        }
        const Int left = substituted(factor->left, sizeOf);
        const Int right = substituted(factor->right, sizeOf);
        if (factor->kind == FactorKind::Quotient) return right.is(0) ? Int() : floorDivide(left, right);
        return factor->kind == FactorKind::Minimum ? minimum(left, right) : maximum(left, right);
    };
    Int sum = 0;
    for (const Formula::Term& term : number.formula()->terms) {
        Int result = term.coefficient;
        for (const auto& factor : term.factors) result = result * replace(factor);
        sum = sum + result;
    }
    return sum;
}

} // namespace netlens::shapes
