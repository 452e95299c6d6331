#include "formats/onnx/rules.h"

#include <algorithm>

namespace netlens::onnx {
namespace operations {
namespace {

using namespace ops;

/// An argument that older operator sets have as an attribute, and newer ones as the input at `port`.
Fact attributeOrInput(const Call& call, std::string_view name, std::size_t port) {
    return call.arg(name, call.inputOfPort(port));
}

Sizes axesOf(const Call& call) {
    const Fact axes = attributeOrInput(call, "axes", 1);
    return axes.isNone() ? Sizes() : axes.asInts();
}

Windows windowsOf(const Call& call, const Sizes& kernel) {
    using enum Window::Rounding;
    const std::size_t axes = kernel.size();
    const Sizes strides = call.ints("strides", Sizes(axes, 1));
    const Sizes pads = call.ints("pads", Sizes(2 * axes, 0));
    const Sizes dilations = call.ints("dilations", Sizes(axes, 1));
    const Sizes extra = call.ints("output_padding", Sizes(axes, 0));
    // Operator set 22 drops a last window that would start in the padding.
    const Window::Rounding up = call.op().version >= 22 ? UpInside : Up;
    const bool same = call.text("auto_pad").starts_with("SAME");
    Windows windows;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        windows.push_back({kernel[axis], strides.at(axis), pads.at(axis), pads.at(axes + axis), dilations.at(axis),
                           extra.at(axis),
                           same                     ? Same
                           : call.flag("ceil_mode") ? up
                                                    : Down});
    }
    return windows;
}

/// Quantized operators have scales and zero points between their operands.
template <std::size_t kFilter, std::size_t kBias>
Convolution convolution(const Call& call) {
    Convolution op{call.inputOfPort(0), call.inputOfPort(kFilter), call.inputOfPort(kBias), call.number("group", 1)};
    op.windows = ifKnown([&] { return windowsOf(call, sizesFrom(op.filter.asShape(), 2)); });
    return op;
}

Convolution transposedConvolution(const Call& call) {
    Convolution op = convolution<1, 2>(call);
    op.transposed = true;
    // These leave the padding to be worked out.
    if (call.has("output_shape") || call.text("auto_pad").starts_with("SAME")) op.windows.reset();
    return op;
}

constexpr std::size_t kNoPort = SIZE_MAX;

template <std::size_t kRight, std::size_t kAddend>
MatrixProduct matmul(const Call& call) {
    return {call.inputOfPort(0), call.inputOfPort(kRight), call.inputOfPort(kAddend), call.flag("transA"),
            call.flag("transB")};
}

/// The stored shape of its weight is that of the packed blocks.
MatrixProduct blockQuantizedMatmul(const Call& call) {
    MatrixProduct op = matmul<1, 5>(call);
    op.right.shape = Sizes{call.number("K"), call.number("N")};
    return op;
}

Recurrent recurrent(const Call& call) {
    const bool batchFirst = call.flag("layout");
    Recurrent op{.input = call.arg("X"),
                 .matrices = {call.arg("W"), call.arg("R")},
                 .directions = call.text("direction") == "bidirectional" ? 2 : 1,
                 .directionAxis = batchFirst ? 2 : 1};
    op.states = ifKnown([&] {
        const Sizes rows{sizeAt(op.input.asShape(), batchFirst ? 0 : 1), sizeAt(op.matrices[1].asShape(), -1)};
        return Facts(call.op().name == "LSTM" ? 2 : 1,
                     tensorFact(op.input.dtype, withAxis(rows, batchFirst ? 1 : 0, op.directions)));
    });
    return op;
}

Pooling pooling(const Call& call) {
    return {.function = functionOf(call),
            .input = call.input(0),
            .windows = windowsOf(call, call.arg("kernel_shape").asInts()),
            .withIndices = call.outputCount() == 2};
}

Pooling globalPooling(const Call& call) {
    return {functionOf(call), call.input(0), {}, Sizes(sizesFrom(call.input(0).asShape(), 2).size(), 1)};
}

/// Before operator set 7, `broadcast` stretched the second operand to the first.
Elementwise elementwise(const Call& call) {
    using enum Function;
    const Function function = functionOf(call);
    Elementwise op{function, call.inputs(), call.input(function == Where ? 1 : 0).dtype,
                   !call.has("broadcast") && function != PRelu};
    if (function >= Equal && function <= GreaterOrEqual) op.dtype = kBool;
    if (function == LeakyRelu || function == Elu)
        op.operands.push_back(call.arg("alpha", realFact(function == Elu ? 1 : 0.01)));
    if (function == Clamp)
        op.operands = {call.input(0), attributeOrInput(call, "min", 1), attributeOrInput(call, "max", 2)};
    return op;
}

template <bool kFlattens>
Softmax softmax(const Call& call) {
    return {functionOf(call), call.input(0), call.number("axis", kFlattens ? 1 : -1), kFlattens, call.input(0).dtype};
}

Normalization normalization(const Call& call) {
    const Function function = functionOf(call);
    const bool ofLastAxes = function == Function::LayerNorm || function == Function::RmsNorm;
    return {function,
            call.inputOfPort(0),
            call.inputOfPort(1),
            call.inputOfPort(2),
            call.inputOfPort(3),
            call.inputOfPort(4),
            call.arg("epsilon", realFact(1e-5)),
            ofLastAxes ? call.number("axis", -1) : 1,
            call.number("num_groups")};
}

Reduction reduction(const Call& call) {
    Reduction op{functionOf(call), call.input(0), axesOf(call), call.flag("keepdims", true), call.input(0).dtype};
    if (op.axes.empty() && call.flag("noop_with_empty_axes")) throw Undecided();
    return op;
}

Identity identity(const Call& call) {
    return {call.input(0)};
}

/// A size of 0 keeps the input's.
Reshape reshape(const Call& call) {
    Reshape op{call.input(0), attributeOrInput(call, "shape", 1).asInts()};
    for (std::size_t axis = 0; axis < op.shape.size() && !call.flag("allowzero"); ++axis) {
        if (op.shape[axis].is(0)) op.shape[axis] = op.input.asShape().at(axis);
    }
    return op;
}

Reshape flatten(const Call& call) {
    const Sizes shape = call.input(0).asShape();
    const std::int64_t axis = call.integer("axis", 1);
    return {call.input(0), {product(sizesBetween(shape, 0, axis)), product(sizesFrom(shape, axis))}};
}

Reshape squeeze(const Call& call) {
    const Sizes axes = axesOf(call);
    Reshape op{call.input(0), reduced(call.input(0).asShape(), axes, false)};
    if (axes.empty()) std::erase_if(op.shape, [](const Int& size) { return size.value() == 1; });
    return op;
}

Reshape unsqueeze(const Call& call) {
    return {call.input(0), withUnitAxes(call.input(0).asShape(), axesOf(call))};
}

Transpose transpose(const Call& call) {
    Transpose op{call.input(0), call.ints("perm")};
    if (!op.order.empty()) return op;
    op.order = allAxes(op.input.asShape().size());
    std::ranges::reverse(op.order);
    return op;
}

Concatenate concat(const Call& call) {
    return {call.inputs(), call.integer("axis", 1), call.input(0).dtype};
}

Gather gather(const Call& call) {
    return {call.input(0), call.input(1), call.integer("axis", 0)};
}

} // namespace
} // namespace operations

ops::OperatorRows operationRows() {
    using namespace operations;
    using enum Function;
    return {
        {"Conv", describedAs<convolution<1, 2>>()},
        {"FusedConv", describedAs<convolution<1, 2>>().asFused()},
        {"ConvInteger", describedAs<convolution<1, kNoPort>>().asFused()},
        {"QLinearConv", describedAs<convolution<3, 8>>().asFused()},
        {"ConvTranspose", describedAs<transposedConvolution>()},
        {"MatMul Gemm", describedAs<matmul<1, 2>>()},
        {"FusedGemm", describedAs<matmul<1, 2>>().asFused()},
        {"MatMulInteger MatMulIntegerToFloat DynamicQuantizeMatMul", describedAs<matmul<1, kNoPort>>().asFused()},
        {"QLinearMatMul QGemm", describedAs<matmul<3, kNoPort>>().asFused()},
        {"MatMulNBits", describedAs<blockQuantizedMatmul>().asFused()},
        {"LSTM GRU RNN", describedAs<recurrent>()},
        {"MaxPool", describedAs<pooling>(Maximum)},
        {"AveragePool", describedAs<pooling>(Mean)},
        {"GlobalMaxPool", describedAs<globalPooling>(Maximum)},
        {"GlobalAveragePool", describedAs<globalPooling>(Mean)},
        {"Softmax", describedAs<softmax<true>>(Softmax), {.last = 12}},
        {"Softmax", describedAs<softmax<false>>(Softmax)},
        {"LogSoftmax", describedAs<softmax<true>>(LogSoftmax), {.last = 12}},
        {"LogSoftmax", describedAs<softmax<false>>(LogSoftmax)},
        {"BatchNormalization", describedAs<normalization>(BatchNorm)},
        {"LayerNormalization", describedAs<normalization>(LayerNorm)},
        {"GroupNormalization", describedAs<normalization>(GroupNorm)},
        {"InstanceNormalization", describedAs<normalization>(InstanceNorm)},
        {"RMSNormalization", describedAs<normalization>(RmsNorm)},
        {"Add Sum", describedAs<elementwise>(Add)},
        {"Sub", describedAs<elementwise>(Subtract)},
        {"Mul", describedAs<elementwise>(Multiply)},
        {"Div", describedAs<elementwise>(Divide)},
        {"Pow", describedAs<elementwise>(Power)},
        {"Min", describedAs<elementwise>(Minimum)},
        {"Max", describedAs<elementwise>(Maximum)},
        {"Where", describedAs<elementwise>(Where)},
        {"And", describedAs<elementwise>(And)},
        {"Or", describedAs<elementwise>(Or)},
        {"Equal", describedAs<elementwise>(Equal)},
        {"Less", describedAs<elementwise>(Less)},
        {"LessOrEqual", describedAs<elementwise>(LessOrEqual)},
        {"Greater", describedAs<elementwise>(Greater)},
        {"GreaterOrEqual", describedAs<elementwise>(GreaterOrEqual)},
        {"Neg", describedAs<elementwise>(Negate)},
        {"Abs", describedAs<elementwise>(Abs)},
        {"Floor", describedAs<elementwise>(Floor)},
        {"Ceil", describedAs<elementwise>(Ceil)},
        {"Sqrt", describedAs<elementwise>(SquareRoot)},
        {"Exp", describedAs<elementwise>(Exp)},
        {"Log", describedAs<elementwise>(Log)},
        {"Erf", describedAs<elementwise>(Erf)},
        {"Sin", describedAs<elementwise>(Sin)},
        {"Cos", describedAs<elementwise>(Cos)},
        {"Clip", describedAs<elementwise>(Clamp)},
        {"Relu", describedAs<elementwise>(Relu)},
        {"LeakyRelu", describedAs<elementwise>(LeakyRelu)},
        {"PRelu", describedAs<elementwise>(PRelu)},
        {"Elu", describedAs<elementwise>(Elu)},
        {"Gelu", describedAs<elementwise>(Gelu)},
        {"Sigmoid", describedAs<elementwise>(Sigmoid)},
        {"Tanh", describedAs<elementwise>(Tanh)},
        {"HardSwish", describedAs<elementwise>(HardSwish)},
        {"ReduceSum", describedAs<reduction>(Add)},
        {"ReduceProd", describedAs<reduction>(Multiply)},
        {"ReduceMean", describedAs<reduction>(Mean)},
        {"ReduceMax", describedAs<reduction>(Maximum)},
        {"ReduceMin", describedAs<reduction>(Minimum)},
        {"Identity", describedAs<identity>()},
        {"Reshape", describedAs<reshape>()},
        {"Flatten", describedAs<flatten>()},
        {"Squeeze", describedAs<squeeze>()},
        {"Unsqueeze", describedAs<unsqueeze>()},
        {"Transpose", describedAs<transpose>()},
        {"Concat", describedAs<concat>()},
        {"Gather", describedAs<gather>()},
        {"If", {.branches = true}},
    };
}

} // namespace netlens::onnx
