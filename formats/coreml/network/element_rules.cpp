#include "core/operations/control.h"
#include "formats/coreml/network/rules.h"

#include <algorithm>

// Functions of elements, reductions and control flow.
namespace netlens::coreml::layer_rules {
namespace {

using namespace ops;
using namespace rules;

/// With one input, the other operand is `alpha`.
Elementwise arithmetic(const Call& call) {
    Facts all = operands(call);
    if (all.size() == 1) all.push_back(settingAt(call, "alpha"));
    return elementwiseOf(functionOf(call), std::move(all));
}

Elementwise ofOperands(const Call& call) {
    return elementwiseOf(functionOf(call), operands(call));
}

/// The overload, such as "leakyReLU", is also the name of the attribute that holds the settings.
Elementwise activation(const Call& call) {
    const Function function = functionOf(call);
    const Str name = call.op().overload;
    Elementwise op = elementwiseOf(function, {operand(call)});
    const Fact alpha = settingAt(call, name, {"alpha"});
    if (function == Function::PRelu) op.operands.push_back(call.arg("alpha"));
    if (function == Function::LeakyRelu || function == Function::Elu) op.operands.push_back(alpha);
    if (function == Function::HardSigmoid)
        op.operands.insert(op.operands.end(), {alpha, settingAt(call, name, {"beta"})});
    return op;
}

/// The layer scales and shifts its input first, and is a neutral function only if that changes nothing. A scale of 0
/// stands for 1.
Elementwise unary(const Call& call) {
    const double scale = settingAt(call, "scale").asReal();
    const bool isPlain = (scale == 0 || scale == 1) && settingAt(call, "shift").asReal() == 0;
    Elementwise op = elementwiseOf(isPlain ? functionOf(call) : Function::Other, {operand(call)});
    if (op.function == Function::Power || op.function == Function::Maximum)
        op.operands.push_back(settingAt(call, "alpha"));
    return op;
}

Elementwise clip(const Call& call) {
    return clamped(operand(call), settingAt(call, "minVal").asReal(), settingAt(call, "maxVal").asReal());
}

Elementwise clampedRelu(const Call& call) {
    Elementwise op = clamped(operand(call), 0, settingAt(call, "beta").asReal());
    if (settingAt(call, "alpha").asReal() != 0) op.function = Function::Other;
    return op;
}

Elementwise gelu(const Call& call) {
    const std::string_view mode = call.text("mode");
    Elementwise op = elementwiseOf(mode.starts_with("SIGMOID") ? Function::Other : Function::Gelu, {operand(call)});
    op.approximates = mode.starts_with("TANH");
    return op;
}

/// A bias of one axis has one number for each channel.
Elementwise addBias(const Call& call) {
    Fact bias = call.arg("bias");
    if (bias.asShape().size() == 1) bias.shape = joined(*bias.shape, {1, 1});
    return elementwiseOf(Function::Add, {operand(call), bias});
}

Softmax softmax(const Call& call) {
    const Fact input = operand(call);
    const bool hasChannels = call.op().name == "softmax" && input.asShape().size() >= 3;
    const Int axis = call.op().name == "softmaxND" ? call.number("axis", 0) : Int(hasChannels ? -3 : -1);
    return {.input = input, .axis = axis, .dtype = kFloat32};
}

/// Neural networks have no scalars, so reducing all axes gives the shape [1].
Fact reducedToVector(const Reduction& op) {
    const Fact result = resultOf(op);
    return withContent(op, result.asShape().empty() ? tensorFact(op.dtype, Sizes{1}) : result);
}

Reduction reduceAxes(const Call& call) {
    const Sizes axes = call.ints("axes");
    return {functionOf(call), operand(call), call.flag("reduceAll") ? Sizes() : axes, call.flag("keepDims"), kFloat32};
}

Reduction reduceImage(const Call& call) {
    Reduction op{functionOf(call), operand(call), {}, true, kFloat32};
    for (const char axis : call.text("axis", "CHW")) op.axes.emplace_back(axis == 'C' ? -3 : axis == 'H' ? -2 : -1);
    return op;
}

Fact positionOfExtreme(const Call& call) {
    return reducedToVector(
        {Function::Other, operand(call), {call.number("axis", 0)}, !call.flag("removeDim"), kFloat32});
}

Fact topK(const Call& call) {
    const Int count = call.has("input1") ? Int() : call.number("K", 0);
    return call.results(
        Facts(2, tensorFact(kFloat32, withSize(operand(call).asShape(), call.integer("axis", 0), count))));
}

Fact branch(const Call& call) {
    return call.results(runBranch(call, std::nullopt));
}

/// The inner networks of a loop read the values from before the loop. That gives the right shapes only if no round
/// changes them.
Fact loop(const Call& call) {
    Facts results = call.valuesIn("carried");
    for (std::size_t inner = 0; inner < call.node().subgraphs.size(); ++inner) {
        const Facts after = call.run(inner, {}).value_or(Facts());
        if (!std::ranges::equal(results, after, {}, &Fact::shape, &Fact::shape)) throw NotCovered();
    }
    const auto endsEarly = [](const Operator& op) { return op.name == "loopBreak" || op.name == "loopContinue"; };
    const bool hasNoCondition = call.node().subgraphs.size() == 1 && !call.has("input") && !call.has("conditionVar");
    if (hasNoCondition && std::ranges::none_of(call.model().operators, endsEarly))
        call.noteRuns(0, call.number("maxLoopIterations", 0));
    std::ranges::transform(results, results.begin(), tensorLike);
    return call.results(std::move(results));
}

} // namespace

OperatorRows elementRows() {
    using enum Function;
    OperatorRows reductions =
        rowsOf<reduceAxes>({{"reduceSum", Add},
                            {"reduceMean", Mean},
                            {"reduceProd", Multiply},
                            {"reduceMax", Maximum},
                            {"reduceMin", Minimum},
                            {"reduceL1 reduceL2 reduceLogSum reduceSumSquare reduceLogSumExp", Other}});
    for (OperatorRow& row : reductions)
        row.rules->shape = [](const Call& call) { return reducedToVector(reduceAxes(call)); };
    const OperatorRules otherActivation{.shape = likeOperand, .category = Category::Activation};
    return joinedRows({
        rowsOf<arithmetic>({{"add addBroadcastable", Add},
                            {"subtractBroadcastable", Subtract},
                            {"multiply multiplyBroadcastable", Multiply},
                            {"divideBroadcastable", Divide},
                            {"modBroadcastable", Remainder},
                            {"powBroadcastable", Power},
                            {"equal", Equal},
                            {"notEqual", NotEqual},
                            {"lessThan", Less},
                            {"lessEqual", LessOrEqual},
                            {"greaterThan", Greater},
                            {"greaterEqual", GreaterOrEqual}}),
        rowsOf<ofOperands>({{"max maxBroadcastable", Maximum},
                            {"min minBroadcastable", Minimum},
                            {"average", Mean},
                            {"whereBroadcastable", Where},
                            {"logicalAnd", And},
                            {"logicalOr", Or},
                            {"logicalNot", Not},
                            {"floor", Floor},
                            {"ceil", Ceil},
                            {"erf", Erf},
                            {"sin", Sin},
                            {"cos", Cos},
                            {"tanh", Tanh}}),
        rowsOf<activation>({{"activation.ReLU", Relu},
                            {"activation.leakyReLU", LeakyRelu},
                            {"activation.PReLU", PRelu},
                            {"activation.ELU", Elu},
                            {"activation.tanh", Tanh},
                            {"activation.sigmoid", Sigmoid},
                            {"activation.sigmoidHard", HardSigmoid}}),
        rowsOf<unary>({{"unary.SQRT", SquareRoot},
                       {"unary.RSQRT", InverseSquareRoot},
                       {"unary.INVERSE", Reciprocal},
                       {"unary.POWER", Power},
                       {"unary.EXP", Exp},
                       {"unary.LOG", Log},
                       {"unary.ABS", Abs},
                       {"unary.THRESHOLD", Maximum}}),
        rowsOf<reduceImage>({{"reduce.SUM", Add},
                             {"reduce.AVG", Mean},
                             {"reduce.PROD", Multiply},
                             {"reduce.MAX", Maximum},
                             {"reduce.MIN", Minimum},
                             {"reduce", Other}}),
        reductions,
        {
            {"floorDivBroadcastable logicalXor sign round exp2 tan asin acos atan sinh cosh asinh acosh atanh unary "
             "preprocessing activation.linear",
             inferredAs<ofOperands>().inCategory(Category::Arithmetic)},
            {"activation", otherActivation},
            {"bias", inferredAs<addBias>(Add)},
            {"clip", inferredAs<clip>(Clamp)},
            {"clampedReLU", inferredAs<clampedRelu>(Clamp)},
            {"gelu", inferredAs<gelu>(Gelu)},
            {"softmax softmaxND", inferredAs<softmax>(Softmax)},
            {"argMax argMin", {.shape = positionOfExtreme, .category = Category::Reduction}},
            {"topK", {.shape = topK, .category = Category::Reduction}},
            {"cumSum argSort", {.shape = likeOperand, .category = Category::Reduction}},
            {"dot neuralNetworkClassifier", withoutProducts(Category::Reduction)},
            {"random* categoricalDistribution", drawingAtRandom()},
            {"branch", {.shape = branch, .branches = true, .category = Category::Control}},
            {"loop", {.shape = loop, .category = Category::Control}},
            {"loopBreak loopContinue", Category::Control},
        },
    });
}

} // namespace netlens::coreml::layer_rules
