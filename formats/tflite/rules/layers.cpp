#include "core/operations/names.h"
#include "formats/tflite/rules/rows.h"

// Operators with weights or windows.
namespace netlens::tflite {
namespace layer_rules {
namespace {

using namespace ops;

std::vector<Fusion> fusedActivation(const Call& call) {
    const std::string_view name = call.text("fused_activation_function", "NONE");
    if (name == "NONE") return {};
    return {name == "RELU_N1_TO_1" ? fusionOfClamp(-1, 1) : fusionNamed(name).value_or(fusionOf(Function::Other))};
}

Windows windowsOf(const Call& call, const Sizes& kernel) {
    const std::string_view axes = kernel.size() == 3 ? "dhw" : "hw";
    const auto rounding = call.text("padding", "SAME") == "SAME" ? Window::Rounding::Same : Window::Rounding::Down;
    Windows windows;
    for (const char axis : axes) {
        windows.push_back({.kernel = kernel.at(windows.size()),
                           .stride = call.number(fmt::format("stride_{}", axis)),
                           .dilation = call.number(fmt::format("dilation_{}_factor", axis), 1),
                           .rounding = rounding});
    }
    return windows;
}

/// `order` lists the stored axes of the filter in the operation's order.
Convolution convolutionOf(const Call& call, const Sizes& order) {
    Convolution op{
        .input = call.arg("input"), .filter = call.arg("filter"), .bias = call.arg("bias"), .channelsLast = true};
    op.filter = withAxesInOrder(op.filter, order);
    op.windows = windowsOf(call, sizesFrom(*op.filter.shape, 2));
    return op;
}

/// The groups follow from the channels.
Convolution grouped(Convolution op) {
    const Int channels = op.input.shape ? sizeAt(*op.input.shape, -1) : Int();
    op.groups = floorDivide(channels, op.filter.asShape()[1]);
    return op;
}

Convolution convolution(const Call& call) {
    return grouped(convolutionOf(call, {0, 3, 1, 2}));
}

Convolution depthwiseConvolution(const Call& call) {
    return grouped(convolutionOf(call, {3, 0, 1, 2}));
}

Convolution convolution3d(const Call& call) {
    return convolutionOf(call, {4, 3, 0, 1, 2});
}

/// What the stored result has beyond the windows is output padding.
Convolution transposedConvolution(const Call& call) {
    Convolution op = convolutionOf(call, call.shape("filter").size() == 5 ? Sizes{4, 3, 0, 1, 2} : Sizes{3, 0, 1, 2});
    op.transposed = true;
    const std::optional<Sizes> result = call.output().shape;
    for (std::size_t axis = 0; result && op.input.shape && axis < op.windows->size(); ++axis) {
        Window& window = (*op.windows)[axis];
        const Int more = result->at(axis + 1) - window.transposedSize(op.input.shape->at(axis + 1));
        if (window.rounding == Window::Rounding::Down && more.known()) window.outputPadding = more;
    }
    return op;
}

Fact transposedResult(const Call& call) {
    const Fact input = call.arg("input");
    return tensorFact(input.dtype, withSize(integersOf(call.arg("output_shape")), 0, input.asShape().at(0)));
}

/// MediaPipe's custom operator. Its strides are in a C struct that is not read, so its windows are unknown.
Convolution customTransposedConvolution(const Call& call) {
    Convolution op{.input = call.arg("input"),
                   .filter = call.arg("filter"),
                   .bias = call.arg("bias"),
                   .transposed = true,
                   .channelsLast = true};
    op.filter = withAxesInOrder(op.filter, {3, 0, 1, 2});
    return op;
}

/// Without `keep_num_dims`, the input is reshaped to a matrix that is as wide as the weights.
Linear fullyConnected(const Call& call) {
    Linear op{call.arg("input"), call.arg("weights"), call.arg("bias")};
    if (!call.flag("keep_num_dims") && op.input.shape && op.input.shape->size() != 2)
        op.input.shape = reshaped(*op.input.shape, {-1, sizeAt(op.weight.asShape(), -1)});
    return op;
}

MatrixProduct batchMatmul(const Call& call) {
    return {.left = call.arg("x"),
            .right = call.arg("y"),
            .transposeLeft = call.flag("adj_x"),
            .transposeRight = call.flag("adj_y")};
}

/// The matrices are the operands of rank 2, other than the input, that are constants or computed. The states are
/// neither.
Recurrent recurrent(const Call& call) {
    Recurrent op{.input = call.input(0), .directions = call.op().name.starts_with("BIDIRECTIONAL") ? 2 : 1};
    for (const Fact& operand : call.inputs()) {
        const Value& value = call.model().values[operand.source];
        const bool isWeight = value.tensor != kNone || value.producer != kNone;
        if (isWeight && operand.source != op.input.source && operand.shape && operand.shape->size() == 2)
            op.matrices.push_back(operand);
    }
    return op;
}

Fact recurrentResult(const Call& call) {
    const Fact input = call.arg("input");
    const Sizes state = call.shape(call.has("hidden_state") ? "hidden_state" : "output_state");
    return tensorFact(input.dtype, withSize(input.asShape(), -1, sizeAt(state, -1)));
}

/// A product with the feature weights, and one of each filter with its memory.
Int svdfFlops(const Call& call) {
    const Int terms = product(call.input(1).asShape()) + product(call.input(2).asShape());
    return productFlops({call.input(0).asShape().at(0)}, terms);
}

Int dotGeneralFlops(const Call& call) {
    Int terms = 1;
    for (const Int& axis : call.ints("lhs_contracting_dimensions"))
        terms = terms * sizeAt(call.input(0).asShape(), axis.value());
    return productFlops(call.outputShape(), terms);
}

Int generalConvolutionFlops(const Call& call) {
    return productFlops(call.outputShape(),
                        product(withoutAxis(call.input(1).asShape(), call.integer("kernel_output_feature_dimension"))));
}

Gather embedding(const Call& call) {
    return {call.arg("table"), call.arg("indices")};
}

Pooling pooling(const Call& call) {
    return {.function = functionOf(call),
            .input = call.arg("input"),
            .windows = windowsOf(call, {call.number("filter_height"), call.number("filter_width")}),
            .channelsLast = true};
}

template <Resize::Mode kMode>
Resize resize(const Call& call) {
    using enum Resize::Grid;
    const bool isAligned = call.flag("align_corners");
    return {.input = call.arg("input"),
            .mode = kMode,
            .outputSize = integersOf(call.arg("size")),
            .channelsLast = true,
            .grid = call.flag("half_pixel_centers") ? HalfPixel
                    : isAligned                     ? AlignedCorners
                                                    : Asymmetric};
}

OperatorRows rows() {
    return {
        {"CONV_2D", withFusedActivation(inferredAs<convolution>())},
        {"DEPTHWISE_CONV_2D", withFusedActivation(inferredAs<depthwiseConvolution>())},
        {"CONV_3D", withFusedActivation(inferredAs<convolution3d>())},
        {"TRANSPOSE_CONV CONV_3D_TRANSPOSE",
         withFusedActivation(describedAs<transposedConvolution>().withShape(transposedResult))},
        {"Convolution2DTransposeBias", describedAs<customTransposedConvolution>()},
        {"FULLY_CONNECTED", withFusedActivation(inferredAs<fullyConnected>())},
        {"BATCH_MATMUL", inferredAs<batchMatmul>()},
        {"LSTM RNN UNIDIRECTIONAL_SEQUENCE_*", describedAs<recurrent>().withShape(recurrentResult)},
        {"BIDIRECTIONAL_SEQUENCE_*", describedAs<recurrent>()},
        {"SVDF", withFusedActivation({.flops = svdfFlops, .category = Category::Layer})},
        {"STABLEHLO_DOT_GENERAL", {.flops = dotGeneralFlops, .category = Category::Layer}},
        {"STABLEHLO_CONVOLUTION", {.flops = generalConvolutionFlops, .category = Category::Layer}},
        {"EMBEDDING_LOOKUP", inferredAs<embedding>().inCategory(Category::Embedding)},
        {"EMBEDDING_LOOKUP_SPARSE CONCAT_EMBEDDINGS HASHTABLE*", rules::withoutProducts(Category::Embedding)},
        {"MAX_POOL_2D", withFusedActivation(inferredAs<pooling>(Function::Maximum))},
        {"AVERAGE_POOL_2D", withFusedActivation(inferredAs<pooling>(Function::Mean))},
        {"L2_POOL_2D", withFusedActivation(inferredAs<pooling>())},
        {"MaxPoolingWithArgmax2D MaxUnpooling2D", Category::Pooling},
        {"RESIZE_BILINEAR", inferredAs<resize<Resize::Mode::Linear>>()},
        {"RESIZE_NEAREST_NEIGHBOR", inferredAs<resize<Resize::Mode::Nearest>>()},
        {"L2_NORMALIZATION LOCAL_RESPONSE_NORMALIZATION",
         withFusedActivation(rules::keepingShape(Category::Normalization))},
        {"edgetpu-custom-op ethos-u DISPATCH_OP DELEGATE", Category::Delegate},
    };
}

} // namespace
} // namespace layer_rules

OperatorRules withFusedActivation(const OperatorRules& plain) {
    return plain.withFusions(layer_rules::fusedActivation);
}

ops::OperatorRows layerRows() {
    return layer_rules::rows();
}

} // namespace netlens::tflite
