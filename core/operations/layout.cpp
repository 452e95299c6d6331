#include "core/operations/results.h"

#include <algorithm>

// Operations that move, repeat, join or select elements without changing them.
namespace netlens::ops {
namespace {

/// `input` in another shape; a single element is still known.
Fact inShape(const Fact& input, Sizes shape) {
    return withElement(tensorFact(input.dtype, std::move(shape)), input.scalar());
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
    return inShape(op.input, permuted(op.input.asShape(), op.order));
}

Fact resultOf(const Expand& op) {
    Sizes shape = op.shape;
    for (std::int64_t axis = -std::ssize(shape); axis < 0; ++axis) {
        Int& size = shape[shape.size() + axis];
        const Int old = op.input.shape && -axis <= std::ssize(*op.input.shape) ? sizeAt(*op.input.shape, axis) : Int();
        if (size.is(-1) || (size == Int() && old.known() && !old.is(1))) size = old;
        if (!old.is(1)) requireEqual(old, size);
    }
    return inShape(op.input, std::move(shape));
}

Fact resultOf(const ShapeOf& op) {
    Fact result = tensorFact(kInt64, Sizes{std::ssize(op.input.asShape())});
    result.items = intListFact(op.input.asShape()).items;
    return result;
}

Fact resultOf(const Concatenate& op) {
    std::vector<Sizes> shapes;
    for (const Fact& input : op.inputs) {
        shapes.push_back(op.addsAxis ? withAxis(input.asShape(), op.axis, 1) : input.asShape());
    }
    return tensorFact(op.dtype, concatenated(shapes, op.axis));
}

Fact resultOf(const Split& op) {
    Facts pieces;
    for (const Int& length : op.lengths) {
        const Sizes& shape = op.input.asShape();
        pieces.push_back(tensorFact(op.input.dtype,
                                    op.removesAxis ? withoutAxis(shape, op.axis) : withSize(shape, op.axis, length)));
    }
    return listFact(std::move(pieces));
}

Fact resultOf(const Slice& op) {
    Sizes shape = op.input.asShape();
    for (const auto& [axis, start, end, step] : op.ranges) {
        Int& size = shape[axisOf(axis, shape.size())];
        size = sliceOf(size, start, end, step).length;
    }
    return tensorFact(op.input.dtype, std::move(shape));
}

Fact resultOf(const Gather& op) {
    const Sizes& shape = op.input.asShape();
    const std::int64_t axis = axisOf(op.axis, shape.size());
    return tensorFact(op.input.dtype,
                      joined(joined(sizesBetween(shape, 0, axis), op.indices.asShape()), sizesFrom(shape, axis + 1)));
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
