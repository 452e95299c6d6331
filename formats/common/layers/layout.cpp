#include "core/base/limits.h"
#include "core/operations/arithmetic.h"
#include "formats/common/layers/rules.h"

#include <algorithm>

// Changes of shape, and parts of tensors.
namespace netlens::layers {

Reshape flattened(const Fact& input, std::int64_t firstAxis, std::int64_t lastAxis) {
    const Sizes& shape = input.asShape();
    const std::int64_t first = axisOf(firstAxis, shape.size());
    const std::int64_t end = axisOf(lastAxis, shape.size()) + 1;
    const Sizes front = joined(sizesBetween(shape, 0, first), {product(sizesBetween(shape, first, end))});
    return {input, joined(front, sizesFrom(shape, end))};
}

Reshape reshapedTo(const Fact& input, Sizes shape, bool zeroKeeps) {
    for (std::size_t axis = 0; zeroKeeps && axis < shape.size(); ++axis) {
        if (shape[axis].is(0)) shape[axis] = input.shape ? input.shape->at(axis) : Int();
    }
    if (std::ranges::count(shape, Int()) == 1 && std::ranges::count(shape, Int(-1)) == 0)
        std::ranges::replace(shape, Int(), Int(-1));
    return {input, std::move(shape)};
}

Range rangeOfInputs(const Call& call) {
    return {operand(call, 0), operand(call, 1), operand(call, 2)};
}

Transpose transposeOfInputs(const Call& call) {
    return {operand(call, 0), integersAt(call, 1)};
}

Subscripts subscriptsOfInputs(const Call& call, MaskReader hasBit) {
    const Sizes starts = integersAt(call, 1);
    const Sizes ends = integersAt(call, 2);
    const Sizes steps = integersAt(call, 3);
    require(starts.size() < limits::kRank);
    return stridedSliceSubscripts(call, starts, ends, steps, hasBit);
}

Slice plainSliceBy(const Fact& input, const Subscripts& subscripts) {
    if (std::ranges::count(subscripts, Subscript::Kind::NewAxis, &Subscript::kind) > 0) throw Undecided();
    return sliceBy(input, subscripts);
}

Int priorBoxLength(const Call& call, std::int64_t boxes) {
    return product(sizesFrom(call.input(0).asShape(), -2)) * boxes * 4;
}

} // namespace netlens::layers
