#include "formats/coreml/program/rules.h"

// Layers, activations and reductions.
namespace netlens::coreml::program_rules {
namespace {

using namespace ops;
using namespace rules;

Windows windowsOf(const Call& call, const Sizes& kernel) {
    const std::string_view padding = call.text("pad_type", "valid");
    const Sizes strides = call.ints("strides", Sizes(kernel.size(), 1));
    const Sizes dilations = call.ints("dilations", Sizes(kernel.size(), 1));
    Sizes pads = call.ints("pad");
    if (padding != "custom" || pads.empty()) pads.assign(2 * kernel.size(), 0);
    const auto rounding = padding.starts_with("same") ? Window::Rounding::Same
                          : call.flag("ceil_mode")    ? Window::Rounding::UpInside
                                                      : Window::Rounding::Down;
    Windows windows;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        windows.push_back({.kernel = kernel[axis],
                           .stride = strides.at(axis),
                           .padBefore = pads.at(2 * axis),
                           .padAfter = pads.at(2 * axis + 1),
                           .dilation = dilations.at(axis),
                           .rounding = rounding,
                           .padsMoreBefore = padding == "same_lower"});
    }
    return windows;
}

Convolution convolution(const Call& call) {
    Convolution op{.input = call.arg("x"),
                   .filter = call.arg("weight"),
                   .bias = call.arg("bias"),
                   .groups = call.number("groups", 1),
                   .windows = windowsOf(call, sizesFrom(call.shape("weight"), 2)),
                   .transposed = call.op().name == "conv_transpose"};
    const Sizes wanted = op.input.shape ? call.ints("output_shape") : Sizes();
    for (std::size_t axis = 2; axis < wanted.size(); ++axis) {
        Window& window = op.windows->at(axis - 2);
        window.outputPadding = wanted[axis] - window.transposedSize(op.input.shape->at(axis));
    }
    return op;
}

Linear linear(const Call& call) {
    return {call.arg("x"), call.arg("weight"), call.arg("bias")};
}

MatrixProduct matmul(const Call& call) {
    return {call.arg("x"), call.arg("y"), noneFact(), call.flag("transpose_x"), call.flag("transpose_y")};
}

Einsum einsum(const Call& call) {
    return {call.text("equation"), call.list("values"), call.input(0).dtype};
}

Attention attention(const Call& call) {
    return {call.arg("query"), call.arg("key"), call.arg("value"), call.arg("attn_mask")};
}

Recurrent recurrent(const Call& call) {
    Recurrent op{.input = call.arg("x"), .directions = call.text("direction") == "bidirectional" ? 2 : 1};
    for (const Port& port : call.node().inputs) {
        if (port.name.starts_with("weight_")) op.matrices.push_back(call.arg(port.name));
    }
    return op;
}

Pooling pooling(const Call& call) {
    Pooling op{functionOf(call), call.arg("x"), windowsOf(call, call.ints("kernel_sizes"))};
    op.countsPadding = op.function == Function::Mean && !call.flag("exclude_padding_from_average");
    return op;
}

Resize resize(const Call& call) {
    using Grid = Resize::Grid;
    const bool isLinear = call.op().name.ends_with("bilinear");
    Resize op{.input = call.arg("x"),
              .mode = isLinear ? Resize::Mode::Linear : Resize::Mode::Nearest,
              .grid = Grid::Asymmetric};
    if (call.op().name.starts_with("upsample")) {
        for (const char* factor : {"scale_factor_height", "scale_factor_width"})
            op.scales.push_back(call.arg(factor, intFact(1)).asReal());
        if (isLinear) op.grid = call.flag("align_corners", true) ? Grid::AlignedCorners : Grid::HalfPixel;
        return op;
    }
    op.outputSize = {call.number("target_size_height", 1), call.number("target_size_width", 1)};
    const std::string_view sampling = call.text("sampling_mode", "DEFAULT");
    if (sampling != "DEFAULT")
        op.grid = sampling == "UNALIGN_CORNERS"  ? Grid::HalfPixel
                  : sampling == "OFFSET_CORNERS" ? Grid::Other
                                                 : Grid::AlignedCorners;
    return op;
}

/// A layer norm is the neutral one only if it normalizes the last axes.
Normalization normalization(const Call& call) {
    Normalization op{.function = functionOf(call),
                     .input = call.arg("x"),
                     .scale = call.arg("gamma"),
                     .bias = call.arg("beta"),
                     .mean = call.arg("mean"),
                     .variance = call.arg("variance"),
                     .epsilon = call.arg("epsilon", realFact(1e-5F))};
    if (op.function != Function::LayerNorm) return op;
    const std::size_t rank = op.input.asShape().size();
    const Sizes axes = call.ints("axes", allAxes(rank));
    op.axis = -std::ssize(axes);
    for (const Int& axis : axes) {
        if (axisOf(axis.value(), rank) + axes.size() < rank) op.function = Function::Other;
    }
    return op;
}

/// An activation whose further operands are `alpha` and, for a clip or a hard sigmoid, `beta`.
Elementwise activation(const Call& call) {
    const Function function = functionOf(call);
    Elementwise op = elementwiseOf(function, {call.arg("x")});
    const bool isHard = function == Function::HardSigmoid;
    op.operands.push_back(call.arg("alpha", realFact(isHard ? 0.2F : 0.01F)));
    if (isHard || function == Function::Clamp) op.operands.push_back(call.arg("beta", realFact(0.5)));
    return op;
}

Elementwise relu6(const Call& call) {
    return clamped(call.arg("x"), 0, 6);
}

Elementwise gelu(const Call& call) {
    const std::string_view mode = call.text("mode");
    Elementwise op = elementwiseOf(mode.starts_with("SIGMOID") ? Function::Other : Function::Gelu, {call.arg("x")});
    op.approximates = mode.starts_with("TANH");
    return op;
}

Softmax softmax(const Call& call) {
    return {.input = call.arg("x"), .axis = call.number("axis", -1), .dtype = call.arg("x").dtype};
}

Reduction reduction(const Call& call) {
    return {functionOf(call), call.arg("x"), call.ints("axes"), call.flag("keep_dims"), call.arg("x").dtype};
}

Fact positionOfExtreme(const Call& call) {
    return tensorFact(storedDtype(call), reduced(call.shape("x"), {call.number("axis", -1)}, call.flag("keep_dims")));
}

RunningSum runningSum(const Call& call) {
    return {call.arg("x"), call.integer("axis", 0)};
}

} // namespace

OperatorRows layerRows() {
    using enum Function;
    return joinedRows({
        {
            {"conv conv_transpose", inferredAs<convolution>()},
            {"linear", inferredAs<linear>()},
            {"matmul", inferredAs<matmul>()},
            {"einsum", inferredAs<einsum>()},
            {"scaled_dot_product_attention", inferredAs<attention>()},
            {"lstm gru rnn", describedAs<recurrent>()},
            {"max_pool", inferredAs<pooling>(Maximum)},
            {"avg_pool", inferredAs<pooling>(Mean)},
            {"l2_pool", inferredAs<pooling>()},
            {"upsample_* resize_bilinear resize_nearest_neighbor", inferredAs<resize>()},
            {"crop_resize resample affine", Category::Pooling},
            {"batch_norm", inferredAs<normalization>(BatchNorm)},
            {"instance_norm", inferredAs<normalization>(InstanceNorm)},
            {"layer_norm", inferredAs<normalization>(LayerNorm)},
            {"l2_norm local_response_norm", keepingShape(Category::Normalization)},
            {"relu6", inferredAs<relu6>(Clamp)},
            {"gelu", inferredAs<gelu>(Gelu)},
            {"softmax", inferredAs<softmax>(Softmax)},
            {"clamped_relu linear_activation scaled_tanh softplus* softsign threshold*",
             keepingShape(Category::Activation)},
            {"reduce_arg*", {.shape = positionOfExtreme, .category = Category::Reduction}},
            {"cumsum", describedAs<runningSum>().withShape(likeFirstInput)},
            {"argsort classify", Category::Reduction},
        },
        rowsOf<activation>({{"clip", Clamp},
                            {"leaky_relu", LeakyRelu},
                            {"prelu", PRelu},
                            {"elu", Elu},
                            {"sigmoid_hard", HardSigmoid}}),
        rowsOf<reduction>({{"reduce_sum", Add},
                           {"reduce_mean", Mean},
                           {"reduce_prod", Multiply},
                           {"reduce_max", Maximum},
                           {"reduce_min", Minimum},
                           {"reduce_*", Other}}),
        rowsOf<ofAllInputs>({{"add", Add},
                             {"sub", Subtract},
                             {"mul", Multiply},
                             {"real_div", Divide},
                             {"mod", Remainder},
                             {"pow", Power},
                             {"minimum", Minimum},
                             {"maximum", Maximum},
                             {"select", Where},
                             {"logical_and", And},
                             {"logical_or", Or},
                             {"logical_not", Not},
                             {"equal", Equal},
                             {"not_equal", NotEqual},
                             {"less", Less},
                             {"less_equal", LessOrEqual},
                             {"greater", Greater},
                             {"greater_equal", GreaterOrEqual},
                             {"abs", Abs},
                             {"floor", Floor},
                             {"ceil", Ceil},
                             {"inverse", Reciprocal},
                             {"square", Square},
                             {"sqrt", SquareRoot},
                             {"rsqrt", InverseSquareRoot},
                             {"exp", Exp},
                             {"log", Log},
                             {"erf", Erf},
                             {"sin", Sin},
                             {"cos", Cos},
                             {"relu", Relu},
                             {"silu", Silu},
                             {"sigmoid", Sigmoid},
                             {"tanh", Tanh}}),
        {{"floor_div logical_xor sign round exp2 tan asin acos atan sinh cosh atanh",
          inferredAs<ofAllInputs>().inCategory(Category::Arithmetic)}},
    });
}

} // namespace netlens::coreml::program_rules
