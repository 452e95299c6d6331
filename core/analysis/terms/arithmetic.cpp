#include "core/analysis/terms/algebra.h"
#include "core/analysis/terms/scalar_functions.h"

#include <algorithm>
#include <array>
#include <utility>

namespace netlens::terms {
namespace {

using Operands = std::vector<Operand>;

/// Adds the term as it is, without simplifying it. The operands must all have the same shape.
Operand addElementwise(Builder& builder, Function function, Operands operands, std::vector<Argument> arguments = {}) {
    const Extents shape = operands.at(0).shape();
    for (Operand& operand : operands) operand = named(reshaped(operand, {countOf(shape)}), {});
    const std::size_t count = operands.size();
    return reshaped(
        builder.addRows({Term::Kind::Elementwise, function, std::move(operands), std::move(arguments)}, count, 1),
        shape);
}

/// For an operand that is a view of `f(x)`, gives the same view of `x`.
Operand argumentAt(Builder& builder, const Operand& operand) {
    const Operand inner = builder.term(operand).operands[0];
    return builder.viewed(inner, operand.view);
}

bool isPositiveInteger(double number) {
    return number >= 1 && number == std::trunc(number);
}

/// The exponent, if the operand is exactly some value to the power of a single number.
std::optional<Approximate> exponentOf(const Builder& builder, const Operand& operand) {
    if (!builder.is(operand, Term::Kind::Elementwise, Function::Power) || operand.isScaled()) return std::nullopt;
    const std::vector<Argument>& arguments = builder.term(operand).arguments;
    return arguments.empty() ? std::nullopt : std::optional(arguments[0].numbers[0]);
}

Operand power(Builder& builder, const Operand& base, Approximate exponent) {
    if (agree(exponent, {1})) return base;
    if (const std::optional<Approximate> inner = exponentOf(builder, base)) {
        // A power of a power is one power, for the exponents with which that holds of negative bases too.
        const auto isRoot = [](Approximate number) { return std::abs(number.value) == 0.5; };
        if ((exponent.value == -1 && isRoot(*inner)) || (inner->value == -1 && isRoot(exponent)) ||
            (isPositiveInteger(inner->value) && isPositiveInteger(exponent.value)))
            return power(builder, argumentAt(builder, base), {inner->value * exponent.value});
    }
    return addElementwise(builder, Function::Power, {base}, {{"exponent", {exponent}}});
}

Operand clamped(Builder& builder, Operand input, Approximate least, Approximate most) {
    if (actsAsInfinity(least.value) && least.value < -0x1p16) least = {-HUGE_VAL};
    if (actsAsInfinity(most.value) && most.value > 0) most = {HUGE_VAL};
    if (least.value == -HUGE_VAL && most.value == HUGE_VAL) return input;
    if (builder.is(input, Term::Kind::Elementwise, Function::Clamp) && !input.isScaled()) {
        const Approximate innerLeast = builder.term(input).arguments[0].numbers[0];
        const Approximate innerMost = builder.term(input).arguments[1].numbers[0];
        if (std::max(least.value, innerLeast.value) <= std::min(most.value, innerMost.value)) {
            return clamped(builder, argumentAt(builder, input), innerLeast.value > least.value ? innerLeast : least,
                           innerMost.value < most.value ? innerMost : most);
        }
    }
    if (input.offset.is(0) || !std::isfinite(most.value - least.value) || most.value <= least.value)
        return addElementwise(builder, Function::Clamp, {input}, {{"min", {least}}, {"max", {most}}});
    // A shifted input between two bounds is a hard sigmoid.
    const Approximate range = most + -least;
    const std::vector<Argument> arguments{{"slope", {input.factor * reciprocal(range)}},
                                          {"offset", {(input.offset + -least) * reciprocal(range)}}};
    input.factor = {1};
    input.offset = {0};
    return withFactorAndOffset(addElementwise(builder, Function::HardSigmoid, {input}, arguments), range, least);
}

Operand sum(Builder& builder, Operand a, Operand b) {
    if (a.isConstant()) std::swap(a, b);
    if (b.isConstant()) return scaled(builder, a, exactOperand(1), b);
    const Approximate offset = std::exchange(a.offset, {}) + std::exchange(b.offset, {});
    if (a.term == b.term && a.view.sameOrder(b.view)) {
        const Approximate factor = std::exchange(a.factor, {1}) + b.factor;
        return withFactorAndOffset(std::move(a), factor, offset);
    }
    return withFactorAndOffset(addElementwise(builder, Function::Add, {a, b}), {1}, offset);
}

struct IntegerPower {
    Operand base;
    double exponent = 1;
};

/// The operand as `base ^ exponent`, with a positive integer for the exponent. That is 1 if it is no such power.
IntegerPower asPower(Builder& builder, const Operand& operand) {
    const std::optional<Approximate> exponent = exponentOf(builder, operand);
    if (!exponent || !isPositiveInteger(exponent->value) || builder.term(operand).operands[0].isScaled())
        return {operand};
    return {argumentAt(builder, operand), exponent->value};
}

Operand times(Builder& builder, Operand a, Operand b) {
    if (a.isConstant()) std::swap(a, b);
    if (b.isConstant()) return scaled(builder, a, b, exactOperand(0));
    const Approximate factor = takeFactor(a) * takeFactor(b);
    const auto exponentOrOne = [&](const Operand& operand) {
        return exponentOf(builder, operand).value_or(Approximate{1});
    };
    if (exponentOrOne(a).value < 0) std::swap(a, b);
    Operand result;
    if (const Approximate exponent = exponentOrOne(b); exponent.value < 0) {
        // `a * x^-n` is `a / x^n`. The power is taken before it is broadcast, as it is where a file spells the
        // division.
        Operand divisor = power(builder, Operand(builder.term(b).operands[0]), -exponent);
        result = addElementwise(builder, Function::Divide, {a, builder.viewed(std::move(divisor), b.view)});
    } else if (const auto [x, y] = std::array{asPower(builder, a), asPower(builder, b)};
               x.base.term == y.base.term && x.base.view.sameOrder(y.base.view) && !x.base.isScaled() &&
               !y.base.isScaled()) {
        result = power(builder, x.base, {x.exponent + y.exponent});
    } else {
        result = addElementwise(builder, Function::Multiply, {a, b});
    }
    return withFactorAndOffset(std::move(result), factor, {0});
}

Operand quotient(Builder& builder, Operand a, Operand b) {
    if (b.isConstant()) return times(builder, a, elementwise(builder, Function::Reciprocal, {b}));
    const Approximate factor = takeFactor(a) * reciprocal(takeFactor(b));
    return withFactorAndOffset(addElementwise(builder, Function::Divide, {a, b}), factor, {0});
}

/// The operands are the condition, the result where it holds, and the result where it does not.
Operand where(Builder& builder, const Operands& operands) {
    const Operand& condition = operands[0];
    if (builder.is(condition, Term::Kind::Elementwise, Function::Not) && !condition.isScaled())
        return addElementwise(builder, Function::Where, {argumentAt(builder, condition), operands[2], operands[1]});
    if (condition.isConstant() && builder.isEverywhere(condition.constant(), 1)) return operands[1];
    if (condition.isConstant() && builder.isEverywhere(condition.constant(), 0)) return operands[2];
    return addElementwise(builder, Function::Where, operands);
}

/// Expresses a function through others, such as `Negate` as a product with -1. Nothing if it is already in its
/// canonical form. The operands are not broadcast yet.
std::optional<Operand> rewritten(Builder& builder, Function function, const Operands& operands, bool integral) {
    using enum Function;
    const Operand& x = operands[0];
    const auto with = [&](Function other, double number) {
        return elementwise(builder, other, {x, exactOperand(number)}, integral);
    };
    switch (function) {
    case Negate: return with(Multiply, -1);
    case Square: return with(Power, 2);
    case SquareRoot: return with(Power, 0.5);
    case InverseSquareRoot: return with(Power, -0.5);
    case Reciprocal: return with(Power, -1);
    case Relu: return with(Maximum, 0);
    case Subtract:
        return elementwise(builder, Add, {x, elementwise(builder, Negate, {operands.at(1)}, integral)}, integral);
    case Greater: return elementwise(builder, Less, {operands.at(1), x});
    case GreaterOrEqual: return elementwise(builder, LessOrEqual, {operands.at(1), x});
    case NotEqual: return elementwise(builder, Not, {elementwise(builder, Equal, operands)});
    case Mean: {
        const Operand count = exactOperand(static_cast<double>(operands.size()));
        return elementwise(builder, Divide, {elementwise(builder, Add, operands), count});
    }
    case Clamp: {
        const Operand raised = elementwise(builder, Maximum, {x, operands.at(1)}, integral);
        return elementwise(builder, Minimum, {raised, operands.at(2)}, integral);
    }
    case HardSigmoid: {
        const Operand line =
            elementwise(builder, Add, {elementwise(builder, Multiply, {x, operands.at(1)}), operands.at(2)});
        return elementwise(builder, Clamp, {line, exactOperand(0), exactOperand(1)});
    }
    case Divide:
        if (integral || operands.at(1).isConstant() || !x.isConstant()) return std::nullopt;
        return elementwise(builder, Multiply, {x, elementwise(builder, Reciprocal, {operands[1]})});
    case Add:
    case Multiply:
    case Minimum:
    case Maximum: {
        if (operands.size() == 2) return std::nullopt;
        Operand result = x;
        for (const Operand& next : std::span(operands).subspan(1))
            result = elementwise(builder, function, {result, next}, integral);
        return result;
    }
    default: return std::nullopt;
    }
}

/// `elementwise` for operands that have been broadcast to one shape, and are not all constants.
Operand ofData(Builder& builder, Function function, Operands operands, bool integral) {
    using enum Function;
    if ((function == Minimum || function == Maximum) && operands[0].isConstant()) std::swap(operands[0], operands[1]);
    const Operand& x = operands[0];
    const std::optional<Approximate> number = operands.size() == 2 ? numberOf(operands[1]) : std::nullopt;
    if (function == Add) return sum(builder, x, operands[1]);
    if (function == Multiply) return times(builder, x, operands[1]);
    if (function == Divide && !integral) return quotient(builder, x, operands[1]);
    if (function == Divide)
        return addElementwise(builder, Divide, operands, {{.name = "rounding", .word = "toward zero"}});
    if (function == Where && operands.size() == 3) return where(builder, operands);
    if (function == Not && builder.is(x, Term::Kind::Elementwise, Not) && !x.isScaled())
        return asBool(builder, argumentAt(builder, x));
    if (function == Power && number) return power(builder, x, *number);
    if (function == Maximum && number) return clamped(builder, x, *number, {HUGE_VAL});
    if (function == Minimum && number) return clamped(builder, x, {-HUGE_VAL}, *number);
    if (function == LeakyRelu && number && number->value == 0) return clamped(builder, x, {0}, {HUGE_VAL});
    if ((function == LeakyRelu || function == PRelu) && number)
        return addElementwise(builder, LeakyRelu, {x}, {{"slope", {*number}}});
    if (function == Elu && number) return addElementwise(builder, Elu, {x}, {{"alpha", {*number}}});
    return addElementwise(builder, function, std::move(operands));
}

} // namespace

Extents broadcastShape(const Extents& a, const Extents& b) {
    Extents shape = a.size() < b.size() ? b : a;
    const Extents& shorter = a.size() < b.size() ? a : b;
    std::transform(shorter.rbegin(), shorter.rend(), shape.rbegin(), shape.rbegin(),
                   [](std::int64_t x, std::int64_t y) { return y == 1 ? x : y; });
    return shape;
}

Operand elementwise(Builder& builder, Function function, Operands operands, bool integral) {
    if (function == Function::Other || operands.empty()) throw shapes::Undecided();
    if (std::optional<Operand> result = rewritten(builder, function, operands, integral)) return std::move(*result);
    Extents shape;
    for (const Operand& operand : operands) shape = broadcastShape(shape, operand.shape());
    for (Operand& operand : operands) operand = builder.expanded(operand, shape);
    if (!std::ranges::all_of(operands, &Operand::isConstant))
        return ofData(builder, function, std::move(operands), integral);
    std::vector<Constant> constants;
    for (const Operand& operand : operands) constants.push_back(operand.constant());
    builder.requireBudget();
    return operandOf(builder.paidFor(apply(function, std::move(constants), integral)));
}

Operand gelu(Builder& builder, const Operand& input, bool byTanh) {
    return addElementwise(builder, Function::Gelu, {input},
                          {{.name = "approximation", .word = byTanh ? Str("tanh") : Str("none")}});
}

Operand truncated(Builder& builder, const Operand& input) {
    if (input.isConstant()) return operandOf(apply(Function::Other, {input.constant()}, true));
    return addElementwise(builder, Function::Other, {input}, {{.name = "rounding", .word = "toward zero"}});
}

Operand asBool(Builder& builder, const Operand& input) {
    if (!input.isConstant() && !input.isScaled()) {
        const Term& term = builder.term(input);
        if (term.kind == Term::Kind::Elementwise && isLogical(term.function)) return input;
    }
    return elementwise(builder, Function::NotEqual, {input, exactOperand(0)});
}

} // namespace netlens::terms
