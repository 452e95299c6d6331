#include "core/operations/arithmetic.h"
#include "formats/onnx/rules/common.h"

// Joining, cutting, padding and selecting.
namespace netlens::onnx::rules {
namespace {

Concatenate concat(const Call& call) {
    Concatenate op{call.inputs(), call.integer("axis", 1)};
    std::optional<std::size_t> rank;
    for (const Fact& input : op.inputs) {
        if (input.shape) rank = input.shape->size();
        if (!input.dtype.name.empty()) op.dtype = input.dtype;
    }
    for (Fact& input : op.inputs) {
        if (rank && !input.shape) input.shape.emplace(*rank);
    }
    return op;
}

/// Without lengths the parts are equal. With `num_outputs` the last may be shorter.
Split split(const Call& call) {
    Split op{operand(call, 0), call.integer("axis", 0), integerArgument(call, "split", 1)};
    if (!op.lengths.empty()) return op;
    const Int size = sizeAt(op.input.asShape(), op.axis);
    const auto count = static_cast<std::int64_t>(call.outputCount());
    if (call.integer("num_outputs", count) != count) throw Undecided();
    const bool even = !call.has("num_outputs");
    op.lengths.assign(count, even ? floorDivide(size, count) : ceilDivide(size, count));
    if (!even) op.lengths.back() = size - op.lengths.front() * (count - 1);
    return op;
}

Slice slice(const Call& call) {
    const Sizes starts = integerArgument(call, "starts", 1);
    const Sizes ends = integerArgument(call, "ends", 2);
    const Sizes axes = integerArgument(call, "axes", 3);
    const Sizes steps = integerArgument(call, "steps", 4);
    Slice op{operand(call, 0)};
    for (std::int64_t index = 0; index < std::ssize(starts); ++index) {
        op.ranges.push_back({axes.empty() ? index : axes.at(index).value(), starts[index], ends.at(index),
                             steps.empty() ? 1 : steps.at(index)});
        // Unlike in Python, a backward slice whose start lies before the axis starts at the axis's first element.
        Slice::Range& range = op.ranges.back();
        if (op.input.shape && isAtMost(range.step, -1) &&
            isAtMost(range.start + sizeAt(*op.input.shape, range.axis), -1))
            range.start = 0;
    }
    return op;
}

Gather gather(const Call& call) {
    return {operand(call, 0), operand(call, 1), call.integer("axis", 0)};
}

Pad pad(const Call& call) {
    using enum Pad::Mode;
    const std::string_view mode = call.text("mode", "constant");
    const Fact value = attributeOrOperand(call, "value", 2);
    Pad op{.input = operand(call, 0),
           .mode = mode == "constant"  ? Constant
                   : mode == "reflect" ? Reflect
                   : mode == "edge"    ? Edge
                   : mode == "wrap"    ? Wrap
                                       : Other,
           .value = value.isNone() ? intFact(0) : value};
    const Sizes pads = integerArgument(call, call.has("paddings") ? "paddings" : "pads", 1);
    Sizes axes = integerArgument(call, "axes", 3);
    if (axes.empty()) {
        axes = allAxes(pads.size() / 2);
        op.input = operandOfRank(call, 0, axes.size());
    }
    op.before = op.after = Sizes(op.input.asShape().size(), 0);
    for (std::size_t index = 0; index < axes.size(); ++index) {
        const std::size_t axis = axisOf(axes[index].value(), op.before.size());
        op.before[axis] = pads.at(index);
        op.after[axis] = pads.at(axes.size() + index);
    }
    return op;
}

Fact gatherElements(const Call& call) {
    return tensorFact(operand(call, 0).dtype, operand(call, 1).shape);
}

Fact gatherSlices(const Call& call) {
    const Sizes indices = operandShape(call, 1);
    const Int taken = sizeAt(indices, -1) + call.number("batch_dims", 0);
    return withShapeOf(call, joined(withoutAxis(indices, -1), sizesFrom(operandShape(call, 0), taken.value())));
}

Index stackedIndex(const Call& call) {
    if (call.flag("batch_dims")) throw NotCovered();
    return {operand(call, 0), {operand(call, 1)}, true};
}

Index elementIndex(const Call& call) {
    return {.input = operand(call, 0), .indices = {operand(call, 1)}, .alongAxis = call.integer("axis", 0)};
}

Triangle triangle(const Call& call) {
    return {operand(call, 0), operand(call, 1).isNone() ? 0 : operand(call, 1).toInt(), call.flag("upper", true)};
}

Fact oneHot(const Call& call) {
    const Fact depth = fold(Unary::ToInteger, operand(call, 1).scalar());
    return tensorFact(operand(call, 2).dtype, withAxis(operandShape(call, 0), call.integer("axis", -1), depth.integer));
}

Fact topK(const Call& call) {
    const Sizes shape =
        withSize(operandShape(call, 0), call.integer("axis", -1), attributeOrOperand(call, "k", 1).toInt());
    return resultsByPosition(call, {withShapeOf(call, shape), tensorFact(kInt64, shape)});
}

/// Runtimes disagree on the result for a scalar.
Fact nonZero(const Call& call) {
    const std::optional<Sizes> shape = operand(call, 0).shape;
    return tensorFact(kInt64, Sizes{shape && !shape->empty() ? Int(std::ssize(*shape)) : Int(), {}});
}

/// An unknown number of slices along `axis`, or without one an unknown number of elements.
Fact selection(const Call& call) {
    return withShapeOf(call, call.has("axis") ? withSize(operandShape(call, 0), call.integer("axis"), {}) : Sizes(1));
}

Fact unique(const Call& call) {
    const Sizes shape = operandShape(call, 0);
    const Int count = call.has("axis") ? sizeAt(shape, call.integer("axis")) : product(shape);
    const Fact forEachKept = tensorFact(kInt64, Sizes(1));
    return resultsByPosition(call, {selection(call), forEachKept, tensorFact(kInt64, Sizes{count}), forEachKept});
}

Fact selectedBoxes(const Call& /*call*/) {
    return tensorFact(kInt64, Sizes{{}, 3});
}

} // namespace

OperatorRows indexingRows() {
    constexpr Category kTensor = Category::Tensor;
    return {
        {"Concat", inferredAs<concat>()},
        {"Split", inferredAs<split>()},
        {"Slice", inferredAs<slice>()},
        {"Gather", inferredAs<gather>()},
        {"Pad", inferredAs<pad>()},
        {"GatherElements", describedAs<elementIndex>().withShape(gatherElements)},
        {"GatherND com.microsoft::GatherND", describedAs<stackedIndex>().withShape(gatherSlices)},
        {"Trilu com.microsoft::Trilu", describedAs<triangle>().withShape(likeFirstOperand)},
        {"Scatter ScatterElements ScatterND TensorScatter ReverseSequence",
         {.shape = likeFirstOperand, .category = kTensor}},
        {"OneHot", {oneHot}},
        {"TopK", {topK}},
        {"NonZero", {nonZero}},
        {"Compress", {.shape = selection, .category = kTensor}},
        {"Unique", {unique}},
        {"NonMaxSuppression", {selectedBoxes}},
    };
}

} // namespace netlens::onnx::rules
