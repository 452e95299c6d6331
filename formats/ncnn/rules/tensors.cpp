#include "formats/ncnn/rules/rules.h"

#include <algorithm>
#include <array>

namespace netlens::ncnn {
namespace tensor_rules {
namespace {

using namespace layers;

/// The letters of a tensor's axes, the outermost first.
std::string_view axisLetters(std::size_t rank) {
    require(rank >= 1 && rank <= 4);
    return rank == 4 ? "cdhw" : std::string_view("chw").substr(3 - rank);
}

/// Unlike numpy, ncnn aligns an operand of fewer axes with the outer axes of the other, unless it is a vector that does
/// not fit there. This appends the axes of size 1 that make numpy's rules do the same.
void alignOuterAxes(Fact& smaller, const Fact& larger) {
    if (!smaller.shape || !larger.shape || smaller.shape->empty() || smaller.shape->size() >= larger.shape->size())
        return;
    if (smaller.shape->size() > 1 || smaller.shape->front() == larger.shape->front())
        smaller.shape->resize(larger.shape->size(), 1);
}

Elementwise binary(const Call& call) {
    Facts both{operand(call, 0), call.flag("with_scalar") ? call.arg("b", realFact(0)) : operand(call, 1)};
    alignOuterAxes(both[0], both[1]);
    alignOuterAxes(both[1], both[0]);
    // rsub, rdiv and rpow take their operands the other way round.
    if (call.op().overload.starts_with('r')) std::swap(both[0], both[1]);
    Elementwise op = elementwiseOf(functionOf(call), std::move(both));
    op.dtype = kFloat32;
    return op;
}

Elementwise eltwise(const Call& call) {
    return weightedBy(call, "coeffs");
}

Elementwise bias(const Call& call) {
    return activation(call, {perChannel(call.arg("bias"), std::ssize(operand(call, 0).asShape()) - 1)});
}

Elementwise withSettings(const Call& call) {
    using enum Function;
    const auto slopeAndOffset = [&] {
        return Facts{call.arg("alpha", realFact(0.2F)), call.arg("beta", realFact(0.5))};
    };
    switch (functionOf(call)) {
    case LeakyRelu: return activation(call, {call.arg("slope")});
    case PRelu: return activation(call, {perChannel(call.arg("slope"), std::ssize(operand(call, 0).asShape()) - 1)});
    case Clamp: return activation(call, {call.arg("min"), call.arg("max")});
    case Elu: return activation(call, {call.arg("alpha", realFact(0.1F))});
    case HardSigmoid: return activation(call, slopeAndOffset());
    default: break;
    }
    Elementwise op = activation(call, {});
    op.approximates = call.flag("fast_gelu");
    if (op.function == HardSwish && !isUsualHardSwish(slopeAndOffset()[0], slopeAndOffset()[1])) op.function = Other;
    return op;
}

/// ncnn's dropout only multiplies by `scale`. It is the neutral one if that is 1, as it usually is.
Dropout dropout(const Call& call) {
    if (call.arg("scale", intFact(1)).asReal() != 1) throw Undecided();
    return {operand(call, 0), realFact(0), boolFact(false)};
}

Softmax softmax(const Call& call) {
    return {.input = operand(call, 0), .axis = fromEnd(call, call.number("axis", 0)), .dtype = kFloat32};
}

Reduction reduction(const Call& call) {
    Reduction op{functionOf(call), operand(call, 0), {}, call.flag("keepdims"), kFloat32};
    for (const Int& axis : call.flag("reduce_all", true) ? Sizes() : call.ints("axes"))
        op.axes.emplace_back(fromEnd(call, axis));
    if (call.arg("coeff", intFact(1)).asReal() != 1) op.function = Function::Other;
    return op;
}

/// ncnn has no scalars, so reducing all axes gives the shape [1].
Fact reductionResult(const Call& call) {
    const Sizes shape = resultOf(reduction(call)).asShape();
    return resultIn(call, shape.empty() ? Sizes{1} : shape);
}

Reshape flatten(const Call& call) {
    return flattened(operand(call, 0), 0, -1);
}

/// A size of 0 is the input's along the axis of that letter.
Reshape reshape(const Call& call) {
    if (call.has("shape_expr")) throw NotCovered();
    Reshape op{operand(call, 0)};
    for (const char& letter : axisLetters(4)) {
        Int size = call.number({&letter, 1}, kAutomatic);
        if (size.is(0)) {
            const std::size_t axis = axisLetters(op.input.asShape().size()).find(letter);
            size = axis != std::string_view::npos ? op.input.asShape()[axis] : 1;
        }
        if (!size.is(kAutomatic)) op.shape.push_back(size);
    }
    return op;
}

Reshape squeeze(const Call& call) {
    const Sizes shape = operand(call, 0).asShape();
    Sizes axes = call.ints("axes");
    const std::string_view letters = axisLetters(shape.size());
    for (std::size_t axis = 0; axis < letters.size() && !call.has("axes"); ++axis) {
        if (call.flag(fmt::format("squeeze_{}", letters[axis]))) axes.emplace_back(axis);
    }
    std::erase_if(axes, [&](const Int& axis) { return sizeAt(shape, axis.value()).value() != 1; });
    return {operand(call, 0), reduced(shape, axes, false)};
}

Reshape expandDims(const Call& call) {
    if (!call.has("axes")) throw NotCovered();
    return {operand(call, 0), withUnitAxes(operand(call, 0).asShape(), call.ints("axes"))};
}

/// `order_type` is the index of the permutation in lexicographic order. Four axes have 24.
Transpose permute(const Call& call) {
    std::vector<std::int64_t> order;
    for (const Int& axis : allAxes(operand(call, 0).asShape().size())) order.push_back(axis.value());
    const std::int64_t type = call.integer("order_type", 0);
    require(type < 24);
    for (std::int64_t step = 0; step < type && order.size() > 1; ++step)
        require(std::ranges::next_permutation(order).found);
    return {operand(call, 0), Sizes(order.begin(), order.end())};
}

Concatenate concat(const Call& call) {
    return {call.inputs(), fromEnd(call, call.number("axis", 0)), kFloat32};
}

/// Automatic lengths share what is left. The pieces may also be given by where they end.
Split slice(const Call& call) {
    Split op{operand(call, 0), fromEnd(call, call.number("axis", 0))};
    const Int whole = sizeAt(op.input.asShape(), op.axis);
    const Sizes ends = call.ints("indices");
    const Sizes lengths = call.ints("slices");
    Int start = 0;
    for (std::size_t index = 0, count = call.outputCount(); index < count; ++index) {
        Int length = lengths.empty() ? kAutomatic : lengths.at(index);
        if (index < ends.size()) length = (ends[index].value() < 0 ? whole + ends[index] : ends[index]) - start;
        if (length.is(kAutomatic)) length = floorDivide(whole - start, static_cast<std::int64_t>(count - index));
        start = start + op.lengths.emplace_back(length);
    }
    return op;
}

Slice cropAsInPython(const Call& call) {
    const Sizes starts = call.ints("starts");
    const Sizes ends = call.ints("ends");
    const Sizes axes = call.ints("axes", allAxes(starts.size()));
    Slice op{operand(call, 0)};
    for (std::size_t index = 0; index < axes.size(); ++index) {
        op.ranges.push_back({fromEnd(call, axes[index]), starts.at(index).is(kAutomatic) ? 0 : starts[index],
                             ends.at(index).is(kAutomatic) ? INT64_MAX : ends[index]});
    }
    return op;
}

/// Each axis has an offset at both ends and a length. A second input gives the lengths.
Slice crop(const Call& call) {
    if (call.has("starts_expr") || call.number("woffset").is(kAutomatic)) throw NotCovered();
    if (call.has("starts") && call.has("ends")) return cropAsInPython(call);
    Slice op{operand(call, 0)};
    const Sizes shape = op.input.asShape();
    const std::optional<Sizes> like = call.input(1).isNone() ? std::nullopt : std::optional(operand(call, 1).asShape());
    for (std::int64_t axis = -std::ssize(shape); axis < 0; ++axis) {
        const char letter = axisLetters(shape.size()).end()[axis];
        const Int start = call.number(fmt::format("{}offset", letter), 0);
        Int end = sizeAt(shape, axis) - call.number(fmt::format("{}offset2", letter), 0);
        const Int length =
            like && -axis <= std::ssize(*like) ? sizeAt(*like, axis) : call.number(fmt::format("out{}", letter), 0);
        if (!length.is(kAutomatic) && !length.is(0)) end = minimum(end, start + length);
        op.ranges.push_back({axis, start, end});
    }
    return op;
}

Pad padding(const Call& call) {
    using enum Pad::Mode;
    const std::int64_t type = call.integer("type", 0);
    const std::int64_t axes = std::min<std::int64_t>(std::ssize(operand(call, 0).asShape()), 3);
    const auto amounts = [&](std::string_view outer, std::string_view middle, std::string_view inner) {
        return sizesFrom({call.number(outer, 0), call.number(middle, 0), call.number(inner, 0)}, -axes);
    };
    Pad op{operand(call, 0), amounts("front", "top", "left"), amounts("behind", "bottom", "right")};
    op.mode = type == 0 ? Constant : type == 1 ? Edge : Reflect;
    op.value = call.arg("value", intFact(0));
    return op;
}

Fact tile(const Call& call) {
    Fact input = operand(call, 0);
    const std::size_t rank = input.asShape().size();
    Sizes repeats = call.ints("repeats", withSize(Sizes(rank, 1), call.integer("axis", 0), call.number("tiles", 1)));
    const auto widened = [&](const Sizes& sizes) {
        return joined(Sizes(std::max(rank, repeats.size()) - sizes.size(), 1), sizes);
    };
    input.shape = widened(input.asShape());
    return tiled(input, widened(repeats));
}

Fact halved(const Call& call) {
    const Sizes shape = operand(call, 0).asShape();
    const std::int64_t axis = call.integer("axis", 0);
    return resultIn(call, withSize(shape, axis, floorDivide(sizeAt(shape, axis), 2)));
}

} // namespace
} // namespace tensor_rules

ops::OperatorRows tensorRows() {
    using namespace tensor_rules;
    using enum Function;
    const auto reducing = [](Function function) { return describedAs<reduction>(function).withShape(reductionResult); };
    return {
        {"BinaryOp.add", inferredAs<binary>(Add)},
        {"BinaryOp.sub BinaryOp.rsub", inferredAs<binary>(Subtract)},
        {"BinaryOp.mul", inferredAs<binary>(Multiply)},
        {"BinaryOp.div BinaryOp.rdiv", inferredAs<binary>(Divide)},
        {"BinaryOp.max", inferredAs<binary>(Maximum)},
        {"BinaryOp.min", inferredAs<binary>(Minimum)},
        {"BinaryOp.pow BinaryOp.rpow", inferredAs<binary>(Power)},
        {"BinaryOp", inferredAs<binary>().inCategory(Category::Arithmetic)},
        {"UnaryOp.abs", asFunction(Abs)},
        {"UnaryOp.neg", asFunction(Negate)},
        {"UnaryOp.floor", asFunction(Floor)},
        {"UnaryOp.ceil", asFunction(Ceil)},
        {"UnaryOp.square", asFunction(Square)},
        {"UnaryOp.sqrt", asFunction(SquareRoot)},
        {"UnaryOp.rsqrt", asFunction(InverseSquareRoot)},
        {"UnaryOp.exp", asFunction(Exp)},
        {"UnaryOp.log", asFunction(Log)},
        {"UnaryOp.sin", asFunction(Sin)},
        {"UnaryOp.cos", asFunction(Cos)},
        {"UnaryOp.reciprocal", asFunction(Reciprocal)},
        {"UnaryOp.tanh", asFunction(Tanh)},
        {"UnaryOp Power Exp Log", asFunction(Other).inCategory(Category::Arithmetic)},
        {"Eltwise.add", inferredAs<eltwise>(Add)},
        {"Eltwise.mul", asFunction(Multiply)},
        {"Eltwise.max", asFunction(Maximum)},
        {"Bias", inferredAs<bias>(Add)},
        {"ReLU.LeakyRelu", inferredAs<withSettings>(LeakyRelu)},
        {"PReLU", inferredAs<withSettings>(PRelu)},
        {"Clip", inferredAs<withSettings>(Clamp)},
        {"ELU", inferredAs<withSettings>(Elu)},
        {"GELU", inferredAs<withSettings>(Gelu)},
        {"Swish", inferredAs<withSettings>(Silu)},
        {"HardSigmoid", inferredAs<withSettings>(HardSigmoid)},
        {"HardSwish", inferredAs<withSettings>(HardSwish)},
        {"GLU", shapedBy(halved, Category::Activation)},
        {"Softmax", inferredAs<softmax>(Softmax)},
        {"Dropout", describedAs<dropout>().withShape(likeFirstInput)},
        {"Reduction.ReduceSum", reducing(Add)},
        {"Reduction.ReduceMean", reducing(Mean)},
        {"Reduction.ReduceMax", reducing(Maximum)},
        {"Reduction.ReduceMin", reducing(Minimum)},
        {"Reduction.ReduceProd", reducing(Multiply)},
        {"Reduction", reducing(Other)},
        {"CumulativeSum", keepingShape(Category::Reduction)},
        {"Quantize Dequantize Requantize", Category::Quantization},
        {"Noop DeepCopy Packing", asIdentity()},
        {"ShuffleChannel", keepingShape(Category::Shape)},
        {"Flatten", inferredAs<flatten>()},
        {"Reshape", inferredAs<reshape>()},
        {"Squeeze", inferredAs<squeeze>()},
        {"ExpandDims", inferredAs<expandDims>()},
        {"Permute", inferredAs<permute>()},
        {"Concat", inferredAs<concat>()},
        {"Slice", inferredAs<slice>()},
        {"Crop", inferredAs<crop>()},
        {"Padding", inferredAs<padding>()},
        {"Tile", asTile(tile)},
        {"CopyTo Flip", keepingShape(Category::Tensor)},
        {"Fold Unfold Diag Proposal *Spectrogram MemoryData", Category::Tensor},
    };
}

} // namespace netlens::ncnn
