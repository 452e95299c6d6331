#include "core/analysis/lifting/passes.h"

// A rotary embedding turns pairs (a, b) of a vector's elements into (a cos - b sin, b cos + a sin). The pairs are the
// two halves of the last axis, or neighbours along it.
namespace netlens::lifting {
namespace {

constexpr int kMostReshapes = 4;

/// The value before the reshapes that add or drop axes of size 1.
ValueId beforeSqueezes(Matcher& matcher, ValueId value) {
    Dataflow& flow = matcher.flow();
    const auto longAxes = [&](ValueId of) {
        std::optional<Sizes> shape = flow.fact(of).shape;
        if (shape) std::erase(*shape, Int(1));
        return shape;
    };
    for (int step = 0; step < kMostReshapes; ++step) {
        const NodeId node = matcher.freeProducer(value);
        if (!flow.is<Reshape>(node) || !longAxes(value) || longAxes(value) != longAxes(flow.input(node))) break;
        value = flow.input(node);
    }
    return matcher.origin(value);
}

/// Drops the ranges that take all of an axis, and returns whether exactly one is left.
bool keepOnlyCut(Slice& slice) {
    std::erase_if(slice.ranges, [&](const Slice::Range& range) {
        const Int size = ifKnown([&] { return sizeAt(slice.input.asShape(), range.axis); }).value_or(Int());
        return range.start.is(0) && range.step.is(1) && (range.end.is(INT64_MAX) || isAtMost(size, range.end));
    });
    return slice.ranges.size() == 1;
}

struct Pairs {
    ValueId whole = kNone;
    bool interleaved = false;
};

/// If `first` and `second` are the two halves of one value's last axis, or its even and odd elements: that value.
std::optional<Pairs> pairsOf(Matcher& matcher, ValueId first, ValueId second) {
    Dataflow& flow = matcher.flow();
    first = beforeSqueezes(matcher, first);
    second = beforeSqueezes(matcher, second);
    const NodeId cut = matcher.freeProducer(first);
    if (cut == kNone) return std::nullopt;
    if (const auto split = flow.as<Split>(cut)) {
        const bool isHalved = split->lengths.size() == 2 && areEqual(split->lengths[0], split->lengths[1]);
        if (!isHalved || !isLastAxis(split->axis, split->input)) return std::nullopt;
        if (!std::ranges::equal(flow.outputs(cut), std::array{first, second})) return std::nullopt;
        return Pairs{matcher.origin(split->input), split->lengths[0].is(1)};
    }
    const auto isComputed = [&](ValueId bound) { return flow.producer(bound) != kNone; };
    if (flow.is<Slice>(cut) && !flow.inputs(cut).empty() &&
        std::ranges::any_of(flow.inputs(cut).subspan(1), isComputed))
        flow.infer();
    auto front = flow.as<Slice>(cut);
    auto back = flow.as<Slice>(matcher.freeProducer(second));
    if (!front || !back || !keepOnlyCut(*front) || !keepOnlyCut(*back)) return std::nullopt;
    const auto& [a, b] = std::tie(front->ranges[0], back->ranges[0]);
    const Fact& whole = front->input;
    if (matcher.origin(whole) != matcher.origin(back->input) || !a.start.is(0)) return std::nullopt;
    if (!isLastAxis(a.axis, whole) || !isLastAxis(b.axis, whole)) return std::nullopt;
    const Int width = whole.shape && !whole.shape->empty() ? whole.shape->back() : Int();
    const auto reachesEnd = [&](const Int& end) { return end.is(INT64_MAX) || isAtMost(width, end); };
    if (!reachesEnd(b.end)) return std::nullopt;
    if (a.step.is(2) && b.step.is(2) && b.start.is(1) && reachesEnd(a.end)) return Pairs{matcher.origin(whole), true};
    const bool areHalves = a.step.is(1) && b.step.is(1) && areEqual(a.end, b.start) && areEqual(a.end * 2, width);
    return areHalves ? std::optional(Pairs{matcher.origin(whole), width.is(2)}) : std::nullopt;
}

/// Whether the value is seen to come from this function, past a scale and changes of layout.
bool comesFrom(Matcher& matcher, ValueId value, Function function) {
    NodeId node = matcher.freeProducer(value);
    for (int step = 0; step < 2 * kMostReshapes && node != kNone; ++step) {
        const auto scaled = matcher.scaled(node);
        if (!scaled && !matcher.isLayout(node)) return matcher.flow().rules(node).function == function;
        node = matcher.freeProducer(scaled ? scaled->value : matcher.flow().input(node));
    }
    return false;
}

void claimRotary(Matcher& matcher, NodeId join, NodeId last, const Pairs& pairs, ValueId cos, ValueId sin) {
    if (cos == kNone || sin == kNone || matcher.origin(cos) == matcher.origin(sin)) return;
    if (matcher.origin(cos) == pairs.whole || matcher.origin(sin) == pairs.whole) return;
    if (comesFrom(matcher, cos, Function::Sin) || comesFrom(matcher, sin, Function::Cos)) return;
    matcher.claim({nameOf<RotaryEmbedding>(),
                   Category::Embedding,
                   join,
                   {{"input", pairs.whole}, {"cos", cos}, {"sin", sin}},
                   {{Str("interleaved"), pairs.interleaved}}},
                  last);
}

/// `x * cos + join(-b, a) * sin`
void matchTurnedCopy(Matcher& matcher, NodeId join, const Concatenate& parts, bool interleaves) {
    Dataflow& flow = matcher.flow();
    const Facts negated =
        matcher.operands(matcher.freeProducer(beforeSqueezes(matcher, parts.inputs[0].source)), Function::Negate);
    const auto pairs = negated.empty() ? std::nullopt : pairsOf(matcher, parts.inputs[1].source, negated[0].source);
    if (!pairs || pairs->interleaved != interleaves) return;
    const NodeId turned = flow.is<Reshape>(matcher.next(join)) ? matcher.next(join) : join;
    const NodeId withSin = matcher.next(turned);
    const auto sin = matcher.otherOperand(withSin, Function::Multiply, flow.output(turned));
    const NodeId sum = matcher.next(withSin);
    const auto other = sin ? matcher.otherOperand(sum, Function::Add, flow.output(withSin)) : std::nullopt;
    if (!sin || !other) return;
    Pairs whole = *pairs;
    // Interleaved pairs may have been reshaped to [..., n, 2] before they were cut. The input is the value before that.
    const NodeId paired = matcher.freeProducer(whole.whole);
    if (whole.interleaved && flow.is<Reshape>(paired) &&
        !matcher.otherOperand(matcher.freeProducer(*other), Function::Multiply, whole.whole))
        whole.whole = matcher.origin(flow.input(paired));
    if (turned != join && !flow.haveSameShape(flow.output(turned), whole.whole)) return;
    if (const auto cos = matcher.otherOperand(matcher.freeProducer(*other), Function::Multiply, whole.whole))
        claimRotary(matcher, join, sum, whole, cos->source, sin->source);
}

/// `join(a * cos - b * sin, a * sin + b * cos)`
void matchComplexProduct(Matcher& matcher, NodeId join, const Concatenate& parts, bool interleaves) {
    using enum Function;
    const auto terms = [&](std::size_t part, Function function) {
        return matcher.operands(matcher.freeProducer(beforeSqueezes(matcher, parts.inputs[part].source)), function);
    };
    const Facts real = terms(0, Subtract);
    const Facts imaginary = terms(1, Add);
    if (real.size() != 2 || imaginary.size() != 2) return;
    const Facts withCos = matcher.operands(matcher.freeProducer(real[0]), Multiply);
    const Facts withSin = matcher.operands(matcher.freeProducer(real[1]), Multiply);
    if (withCos.size() != 2 || withSin.size() != 2) return;
    const auto isProduct = [&](const Fact& term, const Fact& one, const Fact& two) {
        const auto other = matcher.otherOperand(matcher.freeProducer(term), Multiply, one.source);
        return other && matcher.origin(*other) == matcher.origin(two);
    };
    for (const auto& [first, second] : {std::pair(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
        const auto& [a, cos, b, sin] =
            std::tie(withCos[first], withCos[1 - first], withSin[second], withSin[1 - second]);
        const auto pairs = pairsOf(matcher, a.source, b.source);
        const bool isCrossed = (isProduct(imaginary[0], a, sin) && isProduct(imaginary[1], b, cos)) ||
                               (isProduct(imaginary[1], a, sin) && isProduct(imaginary[0], b, cos));
        if (pairs && isCrossed && pairs->interleaved == interleaves)
            return claimRotary(matcher, join, join, *pairs, cos.source, sin.source);
    }
}

} // namespace

void matchRotary(Matcher& matcher, NodeId node) {
    Dataflow& flow = matcher.flow();
    if (!flow.is<Concatenate>(node) || flow.inputs(node).size() != 2 || flow.output(node) == kNone) return;
    const auto parts = flow.as<Concatenate>(node);
    const Fact result = flow.fact(flow.output(node));
    if (!parts || parts->inputs.size() != 2 || !isLastAxis(parts->axis, result)) return;
    const bool interleaves = parts->addsAxis || (result.shape && !result.shape->empty() && result.shape->back().is(2));
    matchTurnedCopy(matcher, node, *parts, interleaves);
    if (matcher.isFree(node)) matchComplexProduct(matcher, node, *parts, interleaves);
}

} // namespace netlens::lifting
