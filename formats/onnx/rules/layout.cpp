#include "core/operations/arithmetic.h"
#include "formats/common/rules/tensors.h"
#include "formats/onnx/rules/common.h"

#include <algorithm>

// Sizes, changes of shape, and tensors that are made from sizes.
namespace netlens::onnx::rules {
namespace {

Identity identity(const Call& call) {
    return {call.input(0)};
}

ShapeOf sizesOf(const Call& call) {
    return {operand(call, 0), call.integer("start", 0), call.integer("end", INT64_MAX)};
}

Fact elementCount(const Call& call) {
    const Fact input = operand(call, 0);
    return withElement(tensorFact(kInt64, Sizes()), intFact(input.shape ? product(*input.shape) : Int()));
}

/// A size of 0 keeps the input's size. If only one size is not known, it must be what remains, and so becomes -1.
Reshape reshape(const Call& call) {
    if (!call.has("shape") && operand(call, 1).isNone()) throw Undecided();
    Reshape op{operand(call, 0), integerArgument(call, "shape", 1)};
    for (std::size_t axis = 0; axis < op.shape.size(); ++axis) {
        if (op.shape[axis].is(0) && !call.flag("allowzero"))
            op.shape[axis] = op.input.shape ? op.input.shape->at(axis) : Int();
    }
    const auto isOpen = [](const Int& size) { return size == Int() || size.is(-1) || size.is(0); };
    if (std::ranges::count_if(op.shape, isOpen) == 1) std::ranges::replace(op.shape, Int(), Int(-1));
    return op;
}

Reshape flatten(const Call& call) {
    const Fact input = operand(call, 0);
    if (!input.shape) return {input, Sizes(2)};
    const std::int64_t axis = call.integer("axis", 1);
    return {input, {product(sizesBetween(*input.shape, 0, axis)), product(sizesFrom(*input.shape, axis))}};
}

Reshape squeeze(const Call& call) {
    return netlens::rules::squeezed(operand(call, 0), integerArgument(call, "axes", 1));
}

Reshape unsqueeze(const Call& call) {
    Reshape op{operand(call, 0)};
    op.shape = withUnitAxes(op.input.asShape(), integerArgument(call, "axes", 1));
    return op;
}

Transpose transpose(const Call& call) {
    const Sizes order = call.ints("perm");
    if (!order.empty()) return {operandOfRank(call, 0, order.size()), order};
    Transpose op{operand(call, 0)};
    op.order = allAxes(op.input.asShape().size());
    std::ranges::reverse(op.order);
    return op;
}

/// The input and the shape are broadcast to each other.
Expand expand(const Call& call) {
    Expand op{operand(call, 0)};
    op.shape = broadcast(op.input.asShape(), integersOf(operand(call, 1)));
    return op;
}

Fact tile(const Call& call) {
    const Sizes repeats = integersOf(operand(call, 1));
    return netlens::rules::tiled(operandOfRank(call, 0, repeats.size()), repeats);
}

Repeat tiling(const Call& call) {
    return {operand(call, 0)};
}

Fill fill(const Call& call) {
    return {call.has("value") ? call.arg("value") : withElement(tensorFact(kFloat32, Sizes()), realFact(0))};
}

Fact constantOfShape(const Call& call) {
    const Fact value = fill(call).value;
    const Fact result = tensorFact(value.dtype, integersOf(operand(call, 0)));
    return value.items ? withElements(result, Facts(followedCount(result).value_or(0), value.scalar())) : result;
}

ops::Range rangeOf(const Call& call) {
    return {operand(call, 0), operand(call, 1), operand(call, 2)};
}

Fact range(const Call& call) {
    return netlens::rules::rangeResult(rangeOf(call), operand(call, 0).dtype);
}

Fact madeLike(const Call& call) {
    const Fact input = operand(call, 0);
    return tensorFact(dtypeArgument(call, "dtype", input.dtype), input.shape);
}

Fact randomTensor(const Call& call) {
    return tensorFact(dtypeArgument(call, "dtype", kFloat32), call.arg("shape").asInts());
}

Fact multinomial(const Call& call) {
    return tensorFact(dtypeArgument(call, "dtype", dtypeNamed("int32")),
                      Sizes{operandOfRank(call, 0, 2).asShape()[0], call.number("sample_size", 1)});
}

} // namespace

OperatorRows layoutRows() {
    return {
        {"Identity", inferredAs<identity>()},
        {"Shape", inferredAs<sizesOf>().readingOnlyTypes()},
        {"Size", {.shape = elementCount, .readsOnlyTypes = true}},
        {"Reshape", inferredAs<reshape>()},
        {"Flatten", inferredAs<flatten>()},
        {"Squeeze", inferredAs<squeeze>()},
        {"Unsqueeze", inferredAs<unsqueeze>()},
        {"Transpose", inferredAs<transpose>()},
        {"Expand", inferredAs<expand>()},
        {"Tile", describedAs<tiling>().withShape(tile), {.first = 6}},
        {"Constant", Category::Tensor},
        {"ConstantOfShape", describedAs<fill>().withShape(constantOfShape)},
        {"Range", describedAs<rangeOf>().withShape(range)},
        {"EyeLike", {.shape = madeLike, .category = Category::Tensor, .readsOnlyTypes = true}},
        {"Bernoulli RandomNormalLike RandomUniformLike",
         {.shape = madeLike, .category = Category::Tensor, .random = true}},
        {"RandomNormal RandomUniform", {.shape = randomTensor, .category = Category::Tensor, .random = true}},
        {"Multinomial", {.shape = multinomial, .category = Category::Tensor, .random = true}},
    };
}

} // namespace netlens::onnx::rules
