#include "formats/common/rules/tensors.h"

#include "core/operations/arithmetic.h"
#include "core/operations/control.h"

#include <algorithm>
#include <cmath>

namespace netlens::rules {

using namespace ops;

DType storedDtype(const Call& call) {
    return call.model().typeOf(call.node().outputs.at(0).values.at(0)).dtype;
}

Elementwise elementwiseOf(Function function, Facts operands) {
    using enum Function;
    const bool hasCondition = function == Where && !operands.empty();
    const auto choices = std::span(operands).subspan(hasCondition ? 1 : 0);
    const auto tensor = std::ranges::find_if(choices, &Fact::isTensor);
    const bool isComparison = function >= Equal && function <= IsNan;
    const bool isActivation = function >= Clamp;
    const DType dtype = isComparison ? kBool : tensor != choices.end() ? tensor->dtype : DType();
    return {.function = function, .operands = std::move(operands), .dtype = dtype, .broadcasts = !isActivation};
}

Elementwise ofAllInputs(const Call& call) {
    return elementwiseOf(functionOf(call), call.inputs());
}

Elementwise clamped(const Fact& input, double least, double most) {
    return elementwiseOf(Function::Clamp, {input, realFact(least), realFact(most)});
}

OperatorRows joinedRows(std::initializer_list<OperatorRows> parts) {
    return OperatorTable(parts).rows();
}

Fact likeFirstInput(const Call& call) {
    return call.results({tensorLike(call.input(0))});
}

OperatorRules keepingShape(Category category) {
    return {.shape = likeFirstInput, .category = category};
}

OperatorRules withoutProducts(Category category) {
    return {.category = category};
}

OperatorRules drawingAtRandom() {
    return {.category = Category::Tensor, .random = true};
}

Reshape squeezed(const Fact& input, const Sizes& axes) {
    Sizes shape = reduced(input.asShape(), axes, false);
    if (!axes.empty()) return {input, std::move(shape)};
    if (!std::ranges::all_of(shape, &Int::known)) throw Undecided();
    std::erase(shape, Int(1));
    return {input, std::move(shape)};
}

Reshape flattenedToMatrix(const Fact& input, std::int64_t axis) {
    const Sizes& shape = input.asShape();
    return {input, {product(sizesBetween(shape, 0, axis)), product(sizesFrom(shape, axis))}};
}

Fact rangeResult(const Range& range, const DType& dtype) {
    const Fact start = range.start.scalar();
    const Fact limit = range.end.scalar();
    const Fact step = range.step.scalar();
    // Runtimes subtract in the operands' own precision.
    const auto distance = [&](double exact) { return dtype == kFloat32 ? static_cast<float>(exact) : exact; };
    const Int count = start.real && limit.real && step.real
                          ? truncated(std::ceil(distance(*limit.real - *start.real) / *step.real))
                          : ceilDivide(wholeOf(limit) - wholeOf(start), wholeOf(step));
    const Fact result = tensorFact(dtype, Sizes{maximum(count, 0, 1)});
    Facts elements;
    for (std::size_t index = 0; index < followedCount(result).value_or(0); ++index)
        elements.push_back(intFact(wholeOf(start) + wholeOf(step) * static_cast<std::int64_t>(index)));
    return withElements(result, std::move(elements));
}

Split splitInto(const Fact& input, std::int64_t axis, Sizes lengths) {
    Int rest = sizeAt(input.asShape(), axis);
    for (const Int& length : lengths) rest = length.is(-1) ? rest : rest - length;
    std::ranges::replace(lengths, Int(-1), rest);
    return {input, axis, std::move(lengths)};
}

Split splitEvenly(const Fact& input, std::int64_t axis, std::size_t count) {
    return {input, axis, Sizes(count, floorDivide(sizeAt(input.asShape(), axis), static_cast<std::int64_t>(count)))};
}

Pad paddedInPairs(const Fact& input, const Sizes& amounts) {
    Pad op{input};
    for (std::size_t index = 0; index < amounts.size(); index += 2) {
        op.before.push_back(amounts[index]);
        op.after.push_back(amounts.at(index + 1));
    }
    return op;
}

Fact tiled(const Fact& input, const Sizes& repeats) {
    Sizes shape = input.asShape();
    if (shape.size() != repeats.size()) throw Undecided();
    std::ranges::transform(shape, repeats, shape.begin(), std::multiplies());
    return tensorFact(input.dtype, std::move(shape));
}

Fact shuffledBlocks(const BlockShuffle& op) {
    Sizes shape = op.input.asShape();
    for (const std::int64_t axis : {-3, -2, -1}) {
        const bool isChannels = axis == (op.channelsLast ? -1 : -3);
        const Int factor = isChannels ? op.block * op.block : op.block;
        Int& size = shape[axisOf(axis, shape.size())];
        size = isChannels != op.toImage ? size * factor : floorDivide(size, factor);
    }
    return tensorFact(op.input.dtype, std::move(shape));
}

Fact gatherNdResult(const Fact& input, const Fact& indices) {
    const Sizes& indexShape = indices.asShape();
    const Sizes rest = sizesFrom(input.asShape(), sizeAt(indexShape, -1).value());
    return tensorFact(input.dtype, joined(sizesBetween(indexShape, 0, -1), rest));
}

Fact batchBlocksResult(const Fact& input, const Sizes& blocks, const Sizes& margins, bool intoBatch) {
    Sizes shape = input.asShape();
    for (std::size_t axis = 0; axis < blocks.size(); ++axis) {
        const Int margin = margins.at(2 * axis) + margins.at(2 * axis + 1);
        Int& size = shape.at(axis + 1);
        size = intoBatch ? floorDivide(size + margin, blocks[axis]) : size * blocks[axis] - margin;
    }
    shape.at(0) = intoBatch ? shape.at(0) * product(blocks) : floorDivide(shape.at(0), product(blocks));
    return tensorFact(input.dtype, std::move(shape));
}

Facts runWhile(const Call& call, const Facts& start) {
    Int count;
    Facts state = start;
    for (std::int64_t done = 0; done <= kMostUnrolledRounds && call.hasTimeToSpare(); ++done) {
        const std::optional<bool> goesOn = truthOf(call.run(0, state).value_or(Facts()).at(0));
        if (goesOn == false) count = done;
        if (goesOn != true) break;
        state = call.run(1, state).value_or(Facts());
    }
    // Subgraphs keep the facts of their last run, so both run once more on a state that holds in every round.
    const Facts steady = steadyState(start, [&](const Facts& before) { return call.run(1, before); });
    static_cast<void>(call.run(0, steady));
    call.noteRuns(0, count + 1);
    call.noteRuns(1, count);
    return count.known() ? state : steady;
}

} // namespace netlens::rules
