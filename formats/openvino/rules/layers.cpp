#include "formats/openvino/rules/rules.h"

#include <algorithm>

namespace netlens::openvino {
namespace layer_rules {
namespace {

using namespace layers;

Windows windowsOf(const Call& call, const Sizes& kernel) {
    using enum Window::Rounding;
    const std::string_view automatic = call.text("auto_pad");
    const std::string_view rounding = call.text("rounding_type");
    const Sizes zeros(kernel.size(), 0);
    const bool isExplicit = automatic != "valid" && !automatic.starts_with("same");
    const Sizes before = isExplicit ? call.ints("pads_begin", zeros) : zeros;
    const Sizes after = isExplicit ? call.ints("pads_end", zeros) : zeros;
    const Sizes strides = call.ints("strides");
    const Sizes dilations = call.ints("dilations", Sizes(kernel.size(), 1));
    const Sizes extra = call.ints("output_padding", zeros);
    const Window::Rounding atEnd = automatic.starts_with("same") ? Same
                                   : rounding == "ceil"          ? Up
                                   : rounding == "ceil_torch"    ? UpInside
                                                                 : Down;
    Windows windows;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        windows.push_back({.kernel = kernel[axis],
                           .stride = strides.at(axis),
                           .padBefore = before.at(axis),
                           .padAfter = after.at(axis),
                           .dilation = dilations.at(axis),
                           .outputPadding = extra.at(axis),
                           .rounding = atEnd,
                           .padsMoreBefore = automatic == "same_lower"});
    }
    return windows;
}

/// The filter of a `Group...` operator has a first axis for the groups. IR before version 10 has a bias, and an
/// attribute for the groups.
template <bool kTransposed>
Convolution convolution(const Call& call) {
    Convolution op{operand(call, 0), operand(call, 1),
                   call.valueOf("biases") != kNone ? call.arg("biases") : noneFact(), call.number("group", 1)};
    if (call.op().name.starts_with("Group")) {
        op.groups = sizeAt(op.filter.asShape(), 0);
        op.filter.shape = flattened(op.filter, 0, 1).shape;
    }
    op.transposed = kTransposed;
    // If an input gives the size of the result, the padding follows from that, and the windows are left unknown.
    if (call.valueOf("output_shape") == kNone)
        op.windows = ifKnown([&] { return windowsOf(call, sizesFrom(op.filter.asShape(), 2)); });
    return op;
}

Linear fullyConnected(const Call& call) {
    Linear op{operand(call, 0), operand(call, 1), call.input(2)};
    if (sizeAt(op.input.asShape(), -1) != sizeAt(op.weight.asShape(), -1))
        op.input.shape = flattened(op.input, 1, -1).shape;
    return op;
}

MatrixProduct matrixProductOf(const Call& call) {
    return {operand(call, 0), operand(call, 1), noneFact(), call.flag("transpose_a"), call.flag("transpose_b")};
}

Einsum einsum(const Call& call) {
    return {call.text("equation"), call.inputs(), call.input(0).dtype};
}

Attention attention(const Call& call) {
    return {.query = operand(call, 0),
            .key = operand(call, 1),
            .value = operand(call, 2),
            .mask = call.input(3),
            .scale = call.input(4),
            .causal = boolFact(call.flag("causal"))};
}

/// IR before version 10 has `W` and `R` in one blob, `weights`.
Recurrent recurrent(const Call& call) {
    Recurrent op{.input = operand(call, 0),
                 .directions = call.text("direction") == "bidirectional" ? 2 : 1,
                 .singleStep = call.op().name.ends_with("Cell")};
    for (const std::string_view name : {"W", "R", "weights"}) {
        if (call.valueOf(name) != kNone) op.matrices.push_back(call.arg(name));
    }
    return op;
}

Pooling pooling(const Call& call) {
    Pooling op{functionOf(call), operand(call, 0), windowsOf(call, call.ints("kernel"))};
    op.countsPadding = op.function == Function::Mean && !call.flag("exclude-pad");
    return op;
}

Pooling adaptivePooling(const Call& call) {
    return {functionOf(call), operand(call, 0), {}, integersAt(call, 1)};
}

/// The inputs after the image are: in opset 1, the sizes; in opset 4, sizes, scales and axes; in opset 11, sizes or
/// scales, and then axes.
Sizes resizedShape(const Call& call) {
    const std::int64_t version = call.op().version;
    Sizes shape = operand(call, 0).asShape();
    Sizes axes = version < 4 ? call.ints("axes") : integersAt(call, version < 11 ? 3 : 2);
    if (axes.empty()) axes = allAxes(shape.size());
    const bool scales = call.text("shape_calculation_mode") == "scales";
    const Fact given = operand(call, scales && version < 11 ? 2 : 1);
    for (std::size_t index = 0; index < axes.size(); ++index) {
        Int& size = shape[axisOf(axes[index].value(), shape.size())];
        size = scales ? scaledSize(size, given.asItems().at(index).asReal()) : integersOf(given).at(index);
    }
    return shape;
}

Resize::Grid gridOf(const Call& call, bool isNearest) {
    using enum Resize::Grid;
    const std::string_view grid = call.text("coordinate_transformation_mode");
    if (grid == "asymmetric")
        return !isNearest || matchesAnyWord("floor simple", call.text("nearest_mode")) ? Asymmetric : Other;
    if (isNearest && !call.text("nearest_mode").starts_with("round")) return Other;
    return grid == "align_corners"                                 ? AlignedCorners
           : matchesAnyWord("half_pixel pytorch_half_pixel", grid) ? HalfPixel
                                                                   : Other;
}

Resize resize(const Call& call) {
    using enum Resize::Mode;
    const std::string_view name = call.text("mode");
    const Resize::Mode mode = name == "nearest"            ? Nearest
                              : name.starts_with("linear") ? Linear
                              : name == "cubic"            ? Cubic
                                                           : Other;
    const Sizes shape = resizedShape(call);
    const bool channelsLast = sizeAt(shape, 1) != sizeAt(call.input(0).asShape(), 1);
    return {.input = operand(call, 0),
            .mode = mode,
            .outputSize = channelsLast ? sizesBetween(shape, 1, -1) : sizesFrom(shape, 2),
            .channelsLast = channelsLast,
            .grid = gridOf(call, mode == Nearest)};
}

/// Before IR version 10, a ReLU may have a slope.
Elementwise relu(const Call& call) {
    Elementwise op = activation(call, {});
    if (call.arg("negative_slope", intFact(0)).asReal() == 0) return op;
    return elementwiseOf(Function::LeakyRelu, {op.operands.front(), call.arg("negative_slope")});
}

/// Before IR version 10, `Power` has the exponent as an attribute, and scales and shifts its input first.
Elementwise power(const Call& call) {
    return elementwiseOf(call.has("power") ? Function::Other : Function::Power, call.inputs());
}

Elementwise eltwise(const Call& call) {
    return weightedBy(call, "coeff");
}

/// One slope makes it a leaky ReLU. A vector of them runs along the channels.
Elementwise prelu(const Call& call) {
    Fact slope = operand(call, 1);
    const Sizes input = call.input(0).shape.value_or(Sizes());
    if (input.size() > 2 && slope.shape == Sizes{input[1]}) slope = perChannel(slope, std::ssize(input) - 2);
    Elementwise op = activation(call, {slope});
    if (slope.shape && product(*slope.shape).is(1)) op.function = Function::LeakyRelu;
    return op;
}

Elementwise withSettings(const Call& call) {
    using enum Function;
    switch (functionOf(call)) {
    case Clamp: return activation(call, {call.arg("min"), call.arg("max")});
    case Elu: return activation(call, {call.arg("alpha")});
    case HardSigmoid: return activation(call, {realFact(1.0F / 6), realFact(0.5)});
    default: break;
    }
    Elementwise op = activation(call, {});
    op.approximates = matchesAnyWord("tanh", call.text("approximation_mode"), Spelling::Loose);
    // A swish may have a factor.
    if (!call.input(1).isNone() && call.input(1).scalar().real != 1.0) op.function = Other;
    return op;
}

Softmax softmax(const Call& call) {
    return {.function = functionOf(call),
            .input = operand(call, 0),
            .axis = call.number("axis", 1),
            .dtype = call.input(0).dtype};
}

Normalization normalization(const Call& call) {
    return {.function = functionOf(call),
            .input = operand(call, 0),
            .scale = call.input(1),
            .bias = call.input(2),
            .mean = call.input(3),
            .variance = call.input(4),
            .epsilon = call.arg("epsilon"),
            .groups = call.number("num_groups")};
}

/// An `MVN` over the last axes is a layer norm with no scale and no bias.
Normalization meanAndVariance(const Call& call) {
    const std::size_t rank = operand(call, 0).asShape().size();
    std::vector<std::int64_t> axes;
    for (const Int& axis : integersAt(call, 1)) axes.push_back(axisOf(axis.value(), rank));
    const auto first = static_cast<std::int64_t>(rank - axes.size());
    if (axes.empty() || std::ranges::min(axes) != first || !call.flag("normalize_variance") ||
        !matchesAnyWord("insidesqrt", call.text("eps_mode"), Spelling::Loose))
        throw Undecided();
    return {.function = Function::LayerNorm, .input = operand(call, 0), .epsilon = call.arg("eps"), .axis = first};
}

Reduction reduction(const Call& call) {
    const Sizes axes = integersAt(call, 1);
    if (axes.empty()) throw Undecided();
    return {functionOf(call), operand(call, 0), axes, call.flag("keep_dims"), call.input(0).dtype};
}

template <bool kToImage>
BlockShuffle blockShuffle(const Call& call) {
    return {operand(call, 0), call.number("block_size", 1), kToImage, call.text("mode") == "blocks_first"};
}

} // namespace
} // namespace layer_rules

ops::OperatorRows layerRows() {
    using namespace layer_rules;
    using enum Function;
    return {
        {"Convolution GroupConvolution", inferredAs<convolution<false>>()},
        {"ConvolutionBackpropData GroupConvolutionBackpropData Deconvolution", inferredAs<convolution<true>>()},
        {"FullyConnected", inferredAs<fullyConnected>()},
        {"MatMul Gemm", inferredAs<matrixProductOf>()},
        {"Einsum", inferredAs<einsum>()},
        {"ScaledDotProductAttention", inferredAs<attention>()},
        {"LSTMCell GRUCell RNNCell LSTMSequence GRUSequence RNNSequence", describedAs<recurrent>()},
        {"BinaryConvolution DeformableConvolution", Category::Layer},
        {"MaxPool Pooling.max", inferredAs<pooling>(Maximum)},
        {"AvgPool Pooling.avg", inferredAs<pooling>(Mean)},
        {"AdaptiveMaxPool", inferredAs<adaptivePooling>(Maximum)},
        {"AdaptiveAvgPool", inferredAs<adaptivePooling>(Mean)},
        {"Interpolate", inferredAs<resize>()},
        {"Resample *ROIPooling ROIAlign*", Category::Pooling},
        {"Relu", inferredAs<relu>(Relu)},
        {"PRelu", inferredAs<prelu>(PRelu)},
        {"Clamp", inferredAs<withSettings>(Clamp)},
        {"Elu Activation.elu", inferredAs<withSettings>(Elu)},
        {"Gelu", inferredAs<withSettings>(Gelu)},
        {"Swish", inferredAs<withSettings>(Silu)},
        {"HSwish", inferredAs<withSettings>(HardSwish)},
        {"HSigmoid", inferredAs<withSettings>(HardSigmoid)},
        {"HardSigmoid", asFunction(HardSigmoid)},
        {"Activation.sigmoid", asFunction(Sigmoid)},
        {"Activation.tanh", asFunction(Tanh)},
        {"Power", foldedAs<power>(Power)},
        {"Eltwise.sum", inferredAs<eltwise>(Add)},
        {"Eltwise.mul Eltwise.prod", asFunction(Multiply)},
        {"Eltwise.max", asFunction(Maximum)},
        {"SoftMax", inferredAs<softmax>(Softmax)},
        {"LogSoftmax", inferredAs<softmax>(LogSoftmax)},
        {"BatchNormInference", inferredAs<normalization>(BatchNorm)},
        {"GroupNormalization", inferredAs<normalization>(GroupNorm)},
        {"ScaleShift", inferredAs<normalization>()},
        {"MVN", describedAs<meanAndVariance>().withShape(likeFirstInput)},
        {"LRN Norm Normalize NormalizeL2 GRN", keepingShape(Category::Normalization)},
        {"FakeQuantize FakeConvert", keepingShape(Category::Quantization)},
        {"ReduceSum", foldedAs<reduction>(Add)},
        {"ReduceProd", foldedAs<reduction>(Multiply)},
        {"ReduceMean", foldedAs<reduction>(Mean)},
        {"ReduceMax", foldedAs<reduction>(Maximum)},
        {"ReduceMin", foldedAs<reduction>(Minimum)},
        {"ReduceL1 ReduceL2 ReduceLogicalAnd ReduceLogicalOr", foldedAs<reduction>()},
        {"CumSum", keepingShape(Category::Reduction)},
        {"DepthToSpace", shufflingBlocks<blockShuffle<true>>()},
        {"SpaceToDepth", shufflingBlocks<blockShuffle<false>>()},
    };
}

} // namespace netlens::openvino
