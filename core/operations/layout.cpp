#include "core/operations/contents.h"
#include "core/operations/results.h"

#include <algorithm>

// Operations that move, repeat, join or select elements without changing them.
namespace netlens::ops {
namespace {

Fact inShape(const Fact& input, Sizes shape) {
    return withSameElements(tensorFact(input.dtype, std::move(shape)), input);
}

} // namespace

Fact resultOf(const Identity& op) {
    return op.input;
}

Fact resultOf(const Reshape& op) {
    if (op.input.shape) return inShape(op.input, reshaped(*op.input.shape, op.shape));
    Sizes shape = op.shape;
    std::ranges::replace(shape, Int(-1), Int());
    return inShape(op.input, std::move(shape));
}

Fact resultOf(const Transpose& op) {
    return withContent(op, tensorFact(op.input.dtype, permuted(op.input.asShape(), op.order)));
}

Fact resultOf(const Expand& op) {
    Sizes shape = op.shape;
    for (std::int64_t axis = -std::ssize(shape); axis < 0; ++axis) {
        Int& size = shape[shape.size() + axis];
        const Int old = op.input.shape && -axis <= std::ssize(*op.input.shape) ? sizeAt(*op.input.shape, axis) : Int();
        if (size.is(-1) || (size.isVague() && old.known() && !old.is(1))) size = old;
        if (!old.is(1)) requireEqual(old, size);
    }
    return withContent(op, tensorFact(op.input.dtype, std::move(shape)));
}

Fact resultOf(const ShapeOf& op) {
    if (!op.input.shape) return tensorFact(kInt64, Sizes(1));
    const Span axes = sliceOf(std::ssize(*op.input.shape), op.start, op.end, 1);
    Fact result = tensorFact(kInt64, Sizes{axes.length});
    result.items =
        intListFact(sizesBetween(*op.input.shape, axes.start.value(), (axes.start + axes.length).value())).items;
    return result;
}

Fact resultOf(const Concatenate& op) {
    std::vector<Sizes> shapes;
    for (const Fact& input : op.inputs) {
        shapes.push_back(op.addsAxis ? withAxis(input.asShape(), op.axis, 1) : input.asShape());
    }
    return withContent(op, tensorFact(op.dtype, concatenated(shapes, op.axis)));
}

Fact resultOf(const Split& op) {
    Facts pieces;
    Int start = 0;
    for (const Int& length : op.lengths) {
        const Sizes& shape = op.input.asShape();
        Fact piece = tensorFact(op.input.dtype, withSize(shape, op.axis, op.removesAxis ? 1 : length));
        if (op.input.items) {
            const Int end = start + sizeAt(piece.asShape(), op.axis);
            piece = withContent(Slice{op.input, {{op.axis, start, end}}}, std::move(piece));
            start = end;
        }
        pieces.push_back(op.removesAxis ? inShape(piece, withoutAxis(shape, op.axis)) : std::move(piece));
    }
    return listFact(std::move(pieces));
}

Fact resultOf(const Slice& op) {
    Sizes shape = op.input.asShape();
    for (const auto& [axis, start, end, step] : op.ranges) {
        Int& size = shape[axisOf(axis, shape.size())];
        size = sliceOf(size, start, end, step).length;
    }
    return withContent(op, tensorFact(op.input.dtype, std::move(shape)));
}

Fact resultOf(const Gather& op) {
    const Sizes& shape = op.input.asShape();
    const std::int64_t axis = axisOf(op.axis, shape.size());
    Sizes result = joined(joined(sizesBetween(shape, 0, axis), op.indices.asShape()), sizesFrom(shape, axis + 1));
    return withContent(op, tensorFact(op.input.dtype, std::move(result)));
}

Fact resultOf(const Pad& op) {
    Sizes shape = op.input.asShape();
    for (std::int64_t index = 0; index < std::ssize(op.before); ++index) {
        Int& size = shape[axisOf(index - std::ssize(op.before), shape.size())];
        size = size + (op.before[index] + op.after.at(index));
    }
    return tensorFact(op.input.dtype, std::move(shape));
}

} // namespace netlens::ops
