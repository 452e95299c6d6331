#include "formats/common/rules/tensors.h"
#include "formats/onnx/rules/common.h"

#include <algorithm>

// Functions of elements, reductions and casts.
namespace netlens::onnx::rules {
namespace {

/// Before operator set 7, `broadcast` stretched the second operand to the first.
Elementwise elementwise(const Call& call) {
    using enum Function;
    Elementwise op{functionOf(call), call.inputs(), {}, !call.has("broadcast")};
    for (Fact& each : op.operands) {
        if (each.kind == Fact::Kind::Unknown) each.kind = Fact::Kind::Tensor;
    }
    // Only `Where` and `Pow` take operands of several dtypes.
    op.dtype = op.operands.at(op.function == Where ? 1 : 0).dtype;
    if (op.dtype.name.empty() && op.function != Power) op.dtype = op.operands.back().dtype;
    if (op.function >= Equal && op.function <= GreaterOrEqual) op.dtype = kBool;
    if (op.function == PRelu) op.broadcasts = false;
    if (op.function == Remainder && call.flag("fmod")) op.function = Other;
    if (op.function == LeakyRelu || op.function == Elu)
        op.operands.push_back(call.arg("alpha", realFact(op.function == Elu ? 1 : 0.01)));
    if (op.function == HardSigmoid)
        op.operands.insert(op.operands.end(), {call.arg("alpha", realFact(0.2)), call.arg("beta", realFact(0.5))});
    op.approximates = op.function == Gelu && call.text("approximate") == "tanh";
    if (op.function == Clamp)
        op.operands = {operand(call, 0), attributeOrOperand(call, "min", 1), attributeOrOperand(call, "max", 2)};
    return op;
}

Elementwise predicate(const Call& call) {
    return {functionOf(call), {operand(call, 0)}, kBool};
}

template <bool kFlattens>
Softmax softmax(const Call& call) {
    const Fact input = operand(call, 0);
    return {functionOf(call), input, call.number("axis", kFlattens ? 1 : -1), kFlattens, input.dtype};
}

Dropout dropout(const Call& call) {
    const Fact ratio = attributeOrOperand(call, "ratio", 1);
    const Fact training = operand(call, 2);
    // Before operator set 7 it trains unless it is told not to.
    const Fact byDefault = boolFact(call.op().version == 1 && !call.flag("is_test"));
    return {operand(call, 0), ratio.isNone() ? realFact(0.5) : ratio, training.isNone() ? byDefault : training};
}

Fact dropoutResults(const Call& call) {
    const Fact input = tensorLike(operand(call, 0));
    return resultsByPosition(call, {input, tensorFact(call.op().version >= 10 ? kBool : input.dtype, input.shape)});
}

Reduction reduction(const Call& call) {
    const Fact input = operand(call, 0);
    Reduction op{functionOf(call), input, integerArgument(call, "axes", 1), call.flag("keepdims", true), input.dtype};
    if (call.flag("noop_with_empty_axes") && op.axes.empty()) throw Undecided();
    return op;
}

Fact reductionResult(const Call& call) {
    const Sizes axes = integerArgument(call, "axes", 1);
    if (axes.empty() && call.flag("noop_with_empty_axes")) return likeFirstOperand(call);
    if (std::ranges::all_of(axes, &Int::known)) {
        const Reduction op = reduction(call);
        return op.input.shape || !axes.empty() || op.keepsAxes ? withContent(op, resultOf(op)) : withShapeOf(call, {});
    }
    // Which axes are reduced is not known, so only the rank and the sizes of 1 are.
    Sizes shape = operandShape(call, 0);
    if (!call.flag("keepdims", true)) return withShapeOf(call, Sizes(sizesFrom(shape, std::ssize(axes)).size()));
    std::ranges::replace_if(
        shape, [](const Int& size) { return !size.is(1); }, Int());
    return withShapeOf(call, std::move(shape));
}

Reduction indexOfExtreme(const Call& call) {
    return {Function::Other, operand(call, 0), {call.number("axis", 0)}, call.flag("keepdims", true), kInt64};
}

RunningSum runningSum(const Call& call) {
    return {operand(call, 0), operand(call, 1).toInt().value()};
}

/// Its second result is the log of the probabilities.
Fact loss(const Call& call) {
    const Fact scores = tensorLike(operand(call, 0));
    const Sizes shape = call.text("reduction") == "none" ? withoutAxis(scores.asShape(), 1) : Sizes();
    return resultsByPosition(call, {tensorFact(scores.dtype, shape), scores});
}

Fact determinant(const Call& call) {
    return withShapeOf(call, sizesBetween(operandShape(call, 0), 0, -2));
}

Fact gatedByHalf(const Call& call) {
    const Sizes shape = operandShape(call, 0);
    return withShapeOf(call, withSize(shape, -1, floorDivide(sizeAt(shape, -1), 2)));
}

Cast cast(const Call& call) {
    return {operand(call, 0), dtypeArgument(call, "to")};
}

Cast castLike(const Call& call) {
    return {operand(call, 0), operand(call, 1).dtype};
}

Fact bitCast(const Call& call) {
    return tensorFact(dtypeArgument(call, "to"), operand(call, 0).shape);
}

OperatorRules function(Function which) {
    return netlens::rules::foldedAs<elementwise>(which);
}

OperatorRules reducing(Function which) {
    return describedAs<reduction>(which).withShape(reductionResult);
}

} // namespace

OperatorRows elementRows() {
    using enum Function;
    const OperatorRules activation = function(Other).inCategory(Category::Activation);
    return {
        {"Add Sum", function(Add)},
        {"Sub", function(Subtract)},
        {"Mul", function(Multiply)},
        {"Div", function(Divide)},
        {"Mod", function(Remainder)},
        {"Pow", function(Power)},
        {"Min", function(Minimum)},
        {"Max", function(Maximum)},
        {"Mean", function(Mean)},
        {"Where", function(Where)},
        {"And", function(And)},
        {"Or", function(Or)},
        {"Xor", function(NotEqual)},
        {"Not", function(Not)},
        {"Equal", function(Equal)},
        {"Less", function(Less)},
        {"LessOrEqual", function(LessOrEqual)},
        {"Greater", function(Greater)},
        {"GreaterOrEqual", function(GreaterOrEqual)},
        {"Neg", function(Negate)},
        {"Abs", function(Abs)},
        {"Floor", function(Floor)},
        {"Ceil", function(Ceil)},
        {"Reciprocal", function(Reciprocal)},
        {"Sqrt", function(SquareRoot)},
        {"Exp", function(Exp)},
        {"Log", function(Log)},
        {"Erf", function(Erf)},
        {"Sin", function(Sin)},
        {"Cos", function(Cos)},
        {"Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh Round Sign BitShift BitwiseAnd BitwiseOr BitwiseXor "
         "BitwiseNot StringConcat com.microsoft::BiasAdd",
         function(Other).inCategory(Category::Arithmetic)},
        {"IsNaN", inferredAs<predicate>(IsNan)},
        {"IsInf RegexFullMatch", inferredAs<predicate>().inCategory(Category::Arithmetic)},
        {"Clip", function(Clamp)},
        {"Relu", function(Relu)},
        {"LeakyRelu", function(LeakyRelu)},
        {"PRelu", function(PRelu)},
        {"Elu", function(Elu)},
        {"Gelu com.microsoft::Gelu", function(Gelu)},
        {"Sigmoid", function(Sigmoid)},
        {"Tanh", function(Tanh)},
        {"HardSigmoid", function(HardSigmoid)},
        {"HardSwish", function(HardSwish)},
        {"Celu Selu Mish Softplus Softsign Shrink Swish ThresholdedRelu com.microsoft::FastGelu "
         "com.microsoft::BiasGelu com.microsoft::QuickGelu",
         activation},
        {"com.microsoft::BiasSplitGelu", {.shape = gatedByHalf, .category = Category::Activation}},
        {"Softmax", inferredAs<softmax<true>>(Softmax), {.last = 12}},
        {"Softmax", inferredAs<softmax<false>>(Softmax)},
        {"LogSoftmax", inferredAs<softmax<true>>(LogSoftmax), {.last = 12}},
        {"LogSoftmax", inferredAs<softmax<false>>(LogSoftmax)},
        {"Hardmax com.microsoft::BiasSoftmax", {.shape = likeFirstOperand, .category = Category::Activation}},
        {"Dropout", describedAs<dropout>().withShape(dropoutResults)},
        {"ReduceSum", reducing(Add)},
        {"ReduceProd", reducing(Multiply)},
        {"ReduceMean", reducing(Mean)},
        {"ReduceMax", reducing(Maximum)},
        {"ReduceMin", reducing(Minimum)},
        {"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceSumSquare", reducing(Other)},
        {"ArgMax ArgMin", inferredAs<indexOfExtreme>()},
        {"CumSum", describedAs<runningSum>().withShape(likeFirstOperand)},
        {"CumProd", {.shape = likeFirstOperand, .category = Category::Reduction}},
        {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", {.shape = loss, .category = Category::Reduction}},
        {"Det", {.shape = determinant, .category = Category::Arithmetic}},
        {"com.microsoft::Inverse", {.shape = likeFirstOperand, .category = Category::Arithmetic}},
        {"Cast", inferredAs<cast>()},
        {"CastLike", inferredAs<castLike>()},
        {"BitCast", {.shape = bitCast, .category = Category::Shape}},
    };
}

} // namespace netlens::onnx::rules
