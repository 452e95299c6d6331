#include "core/analysis/lifting/passes.h"

#include <array>
#include <cmath>
#include <numbers>

// GELU, SiLU and hard-swish are all `factor * x * (offset + gate(polynomial of x))`, in any order of the products.
namespace netlens::lifting {
namespace {

/// The coefficients of 1, x, x² and x³.
using Cubic = std::array<double, 4>;

/// One row of that formula, and the activation that it is.
struct GatedActivation {
    Function gate;
    Cubic argument;
    double offset;
    double factor;
    Function function;
    Str approximation;
};

constexpr double kGeluSlope = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
constexpr auto kGatedActivations = std::to_array<GatedActivation>({
    {Function::Erf, {0, 1 / std::numbers::sqrt2}, 1, 0.5, Function::Gelu},
    {Function::Tanh, {0, kGeluSlope, 0, 0.044715 * kGeluSlope}, 1, 0.5, Function::Gelu, "tanh"},
    {Function::Sigmoid, {0, 1}, 0, 1, Function::Silu},
    {Function::Clamp, {3, 1}, 0, 1.0 / 6, Function::HardSwish},
    {Function::HardSigmoid, {0, 1}, 0, 1, Function::HardSwish},
});

// How many nodes deep the gate's argument is followed, and how many products after the gate.
constexpr int kDeepestPolynomial = 6;
constexpr int kMostProducts = 3;

std::optional<Cubic> times(const Cubic& a, const Cubic& b) {
    Cubic result{};
    for (std::size_t left = 0; left < a.size(); ++left) {
        for (std::size_t right = 0; right < b.size(); ++right) {
            if (a[left] == 0 || b[right] == 0) continue;
            if (left + right >= result.size()) return std::nullopt;
            result[left + right] += a[left] * b[right];
        }
    }
    return result;
}

/// The operand as a polynomial of `x`. Nothing if it depends on another value, or is no cubic.
std::optional<Cubic> polynomialOf(Matcher& matcher, const Fact& operand, ValueId x, int depth = 0) {
    using enum Function;
    if (matcher.origin(operand) == x) return Cubic{0, 1};
    if (const std::optional<double> number = matcher.scalar(operand)) return Cubic{*number};
    const NodeId node = matcher.freeProducer(operand);
    if (node == kNone || depth == kDeepestPolynomial) return std::nullopt;
    const Function function = matcher.flow().rules(node).function;
    const Facts operands = matcher.operands(node, function);
    if (operands.size() != (function == Square ? 1 : 2)) return std::nullopt;
    std::optional<Cubic> a = polynomialOf(matcher, operands[0], x, depth + 1);
    const std::optional<Cubic> b = a && function != Square ? polynomialOf(matcher, operands[1], x, depth + 1) : a;
    if (!a || !b) return std::nullopt;
    if (function == Multiply || function == Square) return times(*a, *b);
    if (function == Divide && *b == Cubic{(*b)[0]}) return times(*a, {1 / (*b)[0]});
    if (function == Power && (*b == Cubic{2} || *b == Cubic{3})) {
        const std::optional<Cubic> square = times(*a, *a);
        return square && *b == Cubic{3} ? times(*square, *a) : square;
    }
    if (function != Add) return std::nullopt;
    std::ranges::transform(*a, *b, a->begin(), std::plus());
    return a;
}

bool hasRightBounds(Matcher& matcher, Function gate, const Facts& operands, const DType& dtype) {
    if (gate != Function::Clamp && gate != Function::HardSigmoid) return true;
    const auto is = [&](std::size_t index, double wanted) {
        return index < operands.size() && isNear(matcher.scalar(operands[index]).value_or(NAN), wanted, dtype);
    };
    return gate == Function::Clamp ? is(1, 0) && is(2, 6) : is(1, 1.0 / 6) && is(2, 0.5);
}

/// A clamp may be stored as two nodes, one for each bound. If so, this adds the upper bound to `operands`, and returns
/// the second node; else it returns `node`.
NodeId completeClamp(Matcher& matcher, NodeId node, Facts& operands) {
    if (operands.size() != 3 || !operands[2].isNone()) return node;
    const Facts second = matcher.operands(matcher.next(node), Function::Clamp);
    if (second.size() != 3 || !second[1].isNone()) return node;
    operands[2] = second[2];
    return matcher.next(node);
}

} // namespace

void matchActivation(Matcher& matcher, NodeId node) {
    Dataflow& flow = matcher.flow();
    const auto* form = std::ranges::find(kGatedActivations, flow.rules(node).function, &GatedActivation::gate);
    if (form == kGatedActivations.end()) return;
    // Most activations are followed by no arithmetic, which is quicker to see than their operands.
    const NodeId follower = matcher.next(node);
    if (!flow.is<Elementwise>(follower) || flow.rules(follower).function > Function::Clamp) return;
    Facts gate = matcher.operands(node, form->gate);
    if (gate.empty()) return;
    const DType dtype = gate[0].dtype;
    if (dtype.encoding == Encoding::Signed && dtype.bits >= 32) return;
    NodeId last = form->gate == Function::Clamp ? completeClamp(matcher, node, gate) : node;
    if (!hasRightBounds(matcher, form->gate, gate, dtype)) return;
    if (form->offset != 0) {
        const auto offset = matcher.otherOperand(matcher.next(last), Function::Add, flow.output(last));
        if (!offset || matcher.scalar(*offset) != form->offset) return;
        last = matcher.next(last);
    }
    const auto isInput = [&](ValueId x) {
        const std::optional<Cubic> argument = x == kNone ? std::nullopt : polynomialOf(matcher, gate[0], x);
        return argument &&
               std::ranges::equal(*argument, form->argument, [&](double a, double b) { return isNear(a, b, dtype); });
    };
    // Follow the products after the gate, until they have multiplied it by x and by the activation's factor.
    ValueId x = kNone;
    double factor = 1;
    for (int count = 0; x == kNone || !isNear(factor, form->factor, dtype); ++count) {
        const NodeId reader = matcher.next(last);
        if (count == kMostProducts || reader == kNone) return;
        if (const auto scaled = matcher.scaled(reader)) {
            factor *= scaled->factor.value_or(NAN);
        } else {
            const auto other = matcher.otherOperand(reader, Function::Multiply, flow.output(last));
            if (!other || x != kNone) return;
            x = matcher.origin(*other);
            if (!isInput(x)) {
                const auto inner = matcher.scaled(matcher.freeProducer(x));
                if (!inner || !isInput(inner->value)) return;
                x = inner->value;
                factor *= inner->factor.value_or(NAN);
            }
        }
        last = reader;
    }
    Unit::Step step{nameOf(form->function), Category::Activation, node, {{"input", x}}};
    if (!form->approximation.empty()) step.arguments.emplace_back(Str("approximation"), form->approximation);
    matcher.claim(std::move(step), last);
}

} // namespace netlens::lifting
