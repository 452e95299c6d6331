#include "core/analysis/lifting/passes.h"

#include <set>

namespace netlens::lifting {
namespace {

/// How many of the last axes a mean is over. Nothing if the node is no such mean, or drops its axes.
std::optional<std::size_t> lastAxesOfMean(Matcher& matcher, NodeId node) {
    const bool isMean = matcher.isFree(node) && matcher.flow().rules(node).function == Function::Mean;
    const auto mean = isMean ? matcher.flow().as<Reduction>(node) : std::nullopt;
    if (!mean || !mean->keepsAxes || mean->axes.empty()) return std::nullopt;
    std::set<std::int64_t> fromEnd;
    for (const Int& axis : mean->axes) {
        if (!axis.known() || (axis.value() >= 0 && !mean->input.shape)) return std::nullopt;
        fromEnd.insert(axis.value() < 0 ? axis.value() : axis.value() - std::ssize(*mean->input.shape));
    }
    const bool areLast = *fromEnd.rbegin() == -1 && *fromEnd.begin() == -std::ssize(fromEnd);
    return areLast ? std::optional(fromEnd.size()) : std::nullopt;
}

/// The value of which the node is the square, or `kNone`.
ValueId squaredBy(Matcher& matcher, NodeId node) {
    if (const Facts one = matcher.operands(node, Function::Square); !one.empty()) return matcher.origin(one[0]);
    if (const Facts both = matcher.operands(node, Function::Power); both.size() == 2)
        return matcher.scalar(both[1]) == 2.0 ? matcher.origin(both[0]) : kNone;
    const Facts both = matcher.operands(node, Function::Multiply);
    return both.size() == 2 && matcher.origin(both[0]) == matcher.origin(both[1]) ? matcher.origin(both[0]) : kNone;
}

/// `x - mean(x)`
struct Centred {
    ValueId x = kNone;
    NodeId mean = kNone;
};

std::optional<Centred> centredBy(Matcher& matcher, NodeId node) {
    const Facts both = matcher.operands(node, Function::Subtract);
    const NodeId mean = both.size() == 2 ? matcher.freeProducer(both[1]) : kNone;
    if (!matcher.flow().is<Reduction>(mean) || matcher.origin(matcher.flow().input(mean)) != matcher.origin(both[0]))
        return std::nullopt;
    return Centred{matcher.origin(both[0]), mean};
}

/// `dividend / sqrt(variance)`, and the node that gives it.
struct Quotient {
    ValueId dividend = kNone;
    NodeId node = kNone;
};

/// The power to which the node raises its input; 0 if it does something else.
double exponentOf(Matcher& matcher, NodeId node) {
    using enum Function;
    if (const Facts power = matcher.operands(node, Power); power.size() == 2)
        return matcher.scalar(power[1]).value_or(0);
    if (!matcher.operands(node, SquareRoot).empty()) return 0.5;
    return matcher.operands(node, InverseSquareRoot).empty() ? 0 : -0.5;
}

/// Finds a division by the square root of the node's result, or a product with the reciprocal of that root.
std::optional<Quotient> divisionByRootOf(Matcher& matcher, NodeId variance) {
    using enum Function;
    NodeId root = matcher.next(variance);
    const double exponent = exponentOf(matcher, root);
    if (exponent != 0.5 && exponent != -0.5) return std::nullopt;
    if (exponent > 0) {
        const NodeId reader = matcher.next(root);
        const Facts division = matcher.operands(reader, Divide);
        if (division.size() == 2 && matcher.freeProducer(division[1]) != root) return std::nullopt;
        if (division.size() == 2 && matcher.scalar(division[0]) != 1.0)
            return Quotient{matcher.origin(division[0]), reader};
        if (division.empty() && matcher.operands(reader, Reciprocal).empty()) return std::nullopt;
        root = reader;
    }
    const auto other = matcher.otherOperand(matcher.next(root), Multiply, matcher.flow().output(root));
    return other ? std::optional(Quotient{matcher.origin(*other), matcher.next(root)}) : std::nullopt;
}

/// Adds to the step the scale, and then the bias, that follow `last`, if `fits` accepts their shapes. Returns the new
/// last node.
template <typename Fits>
NodeId addAffine(Matcher& matcher, Unit::Step& step, NodeId last, Fits fits) {
    for (const Function function : {Function::Multiply, Function::Add}) {
        const NodeId reader = matcher.next(last);
        const auto weight = matcher.otherOperand(reader, function, matcher.flow().output(last));
        if (!weight || weight->source == kNone || !matcher.isFixed(weight->source) || !weight->shape) break;
        if (matcher.isScalar(*weight) || !fits(*weight->shape)) break;
        step.operands.push_back({function == Function::Add ? Str("bias") : Str("weight"), weight->source});
        last = reader;
    }
    return last;
}

void matchLayerOrRmsNorm(Matcher& matcher, NodeId mean) {
    Dataflow& flow = matcher.flow();
    const std::optional<std::size_t> axes = lastAxesOfMean(matcher, mean);
    const ValueId squared = axes ? squaredBy(matcher, matcher.freeProducer(flow.input(mean))) : kNone;
    if (!axes || squared == kNone) return;
    const auto addend = matcher.otherOperand(matcher.next(mean), Function::Add, flow.output(mean));
    const double epsilon = addend ? matcher.scalar(*addend).value_or(-1) : -1;
    const auto quotient = epsilon >= 0 && epsilon < 1 ? divisionByRootOf(matcher, matcher.next(mean)) : std::nullopt;
    if (!quotient) return;

    const std::optional<Centred> centred = centredBy(matcher, matcher.freeProducer(squared));
    if (centred) {
        // The difference may be computed twice.
        const std::optional<Centred> again = centredBy(matcher, matcher.freeProducer(quotient->dividend));
        if (!again || again->x != centred->x) return;
        if (lastAxesOfMean(matcher, centred->mean) != axes || lastAxesOfMean(matcher, again->mean) != axes) return;
    } else if (quotient->dividend != squared) {
        return;
    }
    Unit::Step step{nameOf(centred ? Function::LayerNorm : Function::RmsNorm),
                    Category::Normalization,
                    mean,
                    {{"input", centred ? centred->x : squared}},
                    {{Str("epsilon"), static_cast<float>(epsilon)}, {Str("axis"), -static_cast<std::int64_t>(*axes)}}};
    const NodeId last = addAffine(matcher, step, quotient->node, [&](const Sizes& shape) {
        return shape.size() <= *axes || product(std::span(shape).first(shape.size() - *axes)).is(1);
    });
    matcher.claim(std::move(step), last);
}

/// An instance norm of [batch, groups, the rest], between a reshape to that and one back.
void matchGroupNorm(Matcher& matcher, NodeId node) {
    Dataflow& flow = matcher.flow();
    const auto norm = flow.as<Normalization>(node);
    const NodeId split = norm ? matcher.freeProducer(norm->input) : kNone;
    const NodeId join = matcher.next(node);
    if (!norm || !flow.is<Reshape>(split) || !flow.is<Reshape>(join)) return;
    if (!norm->scale.isNone() && flow.number(norm->scale) != 1.0) return;
    if (!norm->bias.isNone() && flow.number(norm->bias) != 0.0) return;
    const ValueId x = flow.input(split);
    const Sizes image = flow.fact(x).shape.value_or(Sizes());
    const Sizes grouped = norm->input.shape.value_or(Sizes());
    const std::optional<double> epsilon = flow.number(norm->epsilon);
    if (!epsilon || image.size() < 2 || grouped.size() != 3 || !flow.haveSameShape(x, flow.output(join))) return;
    if (!areEqual(image[0], grouped[0]) || !image[1].known() || !grouped[1].known() || grouped[1].is(0)) return;
    if (image[1].value() % grouped[1].value() != 0) return;

    Unit::Step step{nameOf(Function::GroupNorm),
                    Category::Normalization,
                    node,
                    {{"input", x}},
                    {{Str("epsilon"), static_cast<float>(*epsilon)}, {Str("groups"), grouped[1].value()}}};
    const NodeId last = addAffine(matcher, step, join, [&](const Sizes& shape) {
        const std::size_t fromEnd = image.size() - 1;
        return shape.size() >= fromEnd && shape[shape.size() - fromEnd] == image[1] && product(shape) == image[1];
    });
    matcher.claim(std::move(step), last);
}

} // namespace

void matchNormalization(Matcher& matcher, NodeId node) {
    const Function function = matcher.flow().rules(node).function;
    if (function == Function::Mean) matchLayerOrRmsNorm(matcher, node);
    if (function == Function::InstanceNorm) matchGroupNorm(matcher, node);
}

} // namespace netlens::lifting
