#include "core/operations/names.h"
#include "formats/onnx/rules/common.h"

// Convolutions, matrix products, recurrent layers and normalizations.
namespace netlens::onnx::rules {
namespace {

Convolution convolution(const Call& call) {
    return convolutionOf(call, 1, 2);
}

Convolution deformableConvolution(const Call& call) {
    return convolutionOf(call, 1, 3);
}

/// Its filter is stored as [outputs, kernel..., inputs of a group].
Convolution channelsLastConvolution(const Call& call) {
    Convolution op = convolution(call);
    const Sizes stored = op.filter.asShape();
    op.filter = withAxesInOrder(op.filter, withAxis(allAxes(stored.size() - 1), 1, -1));
    op.windows = windowsOf(call, sizesBetween(stored, 1, -1));
    op.channelsLast = true;
    return op;
}

/// `output_shape` gives the image's sizes, and leaves the padding to be worked out from them.
Convolution transposedConvolution(const Call& call) {
    Convolution op = convolution(call);
    op.transposed = true;
    const Sizes wanted = call.ints("output_shape");
    if (!op.windows) return op;
    for (Window& window : *op.windows) {
        // A window that is shorter than its stride cannot be padded to the same size.
        const Int reach = window.dilation * (window.kernel - 1) + 1 + window.outputPadding;
        if (isAtMost(reach + 1, window.stride)) window.rounding = Window::Rounding::Down;
    }
    if (wanted.empty()) return op;
    for (std::int64_t axis = -std::ssize(*op.windows); axis < 0; ++axis) {
        Window& window = op.windows->end()[axis];
        window.padBefore = window.padAfter = 0;
        window.rounding = Window::Rounding::Down;
        const Int padding = window.transposedSize(sizeAt(op.input.asShape(), axis)) - sizeAt(wanted, axis);
        const Int half = floorDivide(padding, 2);
        window.padBefore = call.text("auto_pad") == "SAME_UPPER" ? half : padding - half;
        window.padAfter = padding - window.padBefore;
    }
    return op;
}

/// `FusedConv` adds its fourth operand to the result before the activation.
std::vector<Fusion> fusedActivation(const Call& call) {
    const std::optional<Fusion> activation = fusionNamed(call.text("activation"));
    if (!activation) return {};
    if (operand(call, 3).isNone()) return {*activation};
    return {fusionOf(Function::Add), *activation};
}

MatrixProduct matmul(const Call& call) {
    if (call.flag("transBatchA") || call.flag("transBatchB")) throw NotCovered();
    return productOf(call, 1, kNoOperand);
}

MatrixProduct gemm(const Call& call) {
    MatrixProduct op = productOf(call, 1, 2);
    if (!op.left.shape) op.left.shape.emplace(2);
    if (!op.right.shape) op.right.shape.emplace(2);
    return op;
}

Einsum einsum(const Call& call) {
    return {call.text("equation"), call.inputs(), operand(call, 0).dtype};
}

Fact recurrentResults(const Call& call) {
    return resultsByPosition(call, resultOf(recurrentLayer(call)).asItems());
}

Normalization normalization(const Call& call) {
    const Function function = functionOf(call);
    const bool ofLastAxes = function == Function::LayerNorm || function == Function::RmsNorm;
    return {function,
            operand(call, 0),
            operand(call, 1),
            operand(call, 2),
            operand(call, 3),
            operand(call, 4),
            call.arg("epsilon", realFact(1e-5)),
            ofLastAxes ? call.number("axis", -1) : 1,
            call.number("num_groups", call.number("groups"))};
}

/// In training it also gives the means and variances.
Fact batchNormResults(const Call& call) {
    if (call.outputCount() == 1) return likeFirstOperand(call);
    Facts results(5, tensorLike(operand(call, 3)));
    results.front() = tensorLike(operand(call, 0));
    return resultsByPosition(call, results);
}

/// After the result come the statistics of each normalized part. An RMS norm's result has its scale's dtype.
Fact layerNormResults(const Call& call) {
    const Fact input = operand(call, 0);
    Fact result = tensorFact(functionOf(call) == Function::RmsNorm ? operand(call, 1).dtype : input.dtype, input.shape);
    if (call.node().outputs.size() == 1 && call.outputCount() == 1) return result;
    Sizes shape = input.asShape();
    std::fill(shape.begin() + axisOf(call.integer("axis", -1), shape.size()), shape.end(), Int(1));
    const Fact statistic = tensorFact(dtypeArgument(call, "stash_type", kFloat32), std::move(shape));
    return resultsByPosition(call, {result, statistic, statistic});
}

/// The last result is the sum that it normalizes.
Fact skipNormResults(const Call& call) {
    const Fact input = tensorLike(operand(call, 0));
    const Fact statistic =
        tensorFact(kFloat32, input.shape ? std::optional(withSize(*input.shape, -1, 1)) : std::nullopt);
    return resultsByPosition(call, {input, statistic, statistic, input});
}

Fact skipGroupNormResults(const Call& call) {
    return resultsByPosition(call, Facts(2, tensorLike(operand(call, 0))));
}

Fact embedLayerNormResults(const Call& call) {
    const Sizes tokens = operandOfRank(call, 0, 2).asShape();
    const Fact table = operandOfRank(call, 2, 2);
    const Fact embedded = tensorFact(table.dtype, joined(tokens, {table.asShape().back()}));
    return resultsByPosition(call, {embedded, tensorFact(dtypeNamed("int32"), Sizes{tokens.front()}), embedded});
}

} // namespace

Windows windowsOf(const Call& call, const Sizes& kernel) {
    using enum Window::Rounding;
    const std::size_t axes = kernel.size();
    const Sizes strides = call.ints("strides", Sizes(axes, 1));
    const Sizes pads = call.ints("pads", Sizes(2 * axes, 0));
    const Sizes dilations = call.ints("dilations", Sizes(axes, 1));
    const Sizes extra = call.ints("output_padding", Sizes(axes, 0));
    // Operator set 22 says what runtimes do for all sets: a last window that would start in the padding is dropped.
    const Window::Rounding rounding = call.text("auto_pad").starts_with("SAME") ? Same
                                      : call.flag("ceil_mode")                  ? UpInside
                                                                                : Down;
    Windows windows;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        windows.push_back({kernel[axis], strides.at(axis), pads.at(axis), pads.at(axes + axis), dilations.at(axis),
                           extra.at(axis), rounding, call.text("auto_pad") == "SAME_LOWER"});
    }
    return windows;
}

Convolution convolutionOf(const Call& call, std::size_t filter, std::size_t bias) {
    Convolution op{operand(call, 0), operand(call, filter), operand(call, bias), call.number("group", 1)};
    op.channelsLast = call.flag("channels_last");
    if (!op.filter.shape) return op;
    if (!op.input.shape) op.input.shape.emplace(op.filter.shape->size());
    op.windows = ifKnown([&] { return windowsOf(call, sizesFrom(*op.filter.shape, 2)); });
    return op;
}

MatrixProduct productOf(const Call& call, std::size_t right, std::size_t addend) {
    return {operand(call, 0),
            operand(call, right),
            operand(call, addend),
            call.flag("transA"),
            call.flag("transB"),
            call.arg("alpha", realFact(1)).asReal(),
            call.arg("beta", realFact(1)).asReal()};
}

Recurrent recurrentLayer(const Call& call) {
    const bool batchFirst = call.flag("layout");
    Recurrent op{.input = operandOfRank(call, 0, 3),
                 .matrices = {operand(call, 1), operand(call, 2)},
                 .directions = call.text("direction") == "bidirectional" ? 2 : 1,
                 .directionAxis = batchFirst ? 2 : 1};
    const Int width = call.number("hidden_size", op.matrices[1].shape ? sizeAt(*op.matrices[1].shape, -1) : Int());
    const Sizes rows{sizeAt(op.input.asShape(), batchFirst ? 0 : 1), width};
    op.states = Facts(call.op().name.ends_with("LSTM") ? 2 : 1,
                      tensorFact(op.input.dtype, withAxis(rows, batchFirst ? 1 : 0, op.directions)));
    return op;
}

OperatorRows layerRows() {
    using enum Function;
    const OperatorRules recurrent = describedAs<recurrentLayer>().withShape(recurrentResults);
    return {
        {"Conv", inferredAs<convolution>()},
        {"com.microsoft::FusedConv", inferredAs<convolution>().asFused().withFusions(fusedActivation)},
        {"com.microsoft::NhwcConv", inferredAs<channelsLastConvolution>()},
        {"DeformConv", inferredAs<deformableConvolution>().asFused()},
        {"ConvTranspose", inferredAs<transposedConvolution>()},
        {"MatMul", inferredAs<matmul>()},
        {"com.microsoft::FusedMatMul com.microsoft::TransposeMatMul", inferredAs<matmul>().asFused()},
        {"Gemm", inferredAs<gemm>()},
        {"com.microsoft::FusedGemm", inferredAs<gemm>().asFused().withFusions(fusedActivation)},
        {"Einsum", inferredAs<einsum>()},
        {"LSTM GRU RNN", recurrent},
        {"com.microsoft::DynamicQuantizeLSTM", recurrent.asFused()},
        {"com.microsoft::MoE com.microsoft::QMoE",
         {.shape = likeFirstOperand, .flops = uncountedFlops, .category = Category::Layer}},
        {"BatchNormalization", describedAs<normalization>(BatchNorm).withShape(batchNormResults)},
        {"LayerNormalization", describedAs<normalization>(LayerNorm).withShape(layerNormResults)},
        {"RMSNormalization SimplifiedLayerNormalization",
         describedAs<normalization>(RmsNorm).withShape(layerNormResults)},
        {"GroupNormalization", inferredAs<normalization>(GroupNorm)},
        {"com.microsoft::GroupNorm", inferredAs<normalization>(GroupNorm).asFused()},
        {"InstanceNormalization", inferredAs<normalization>(InstanceNorm)},
        {"LRN LpNormalization MeanVarianceNormalization",
         {.shape = likeFirstOperand, .category = Category::Normalization}},
        {"com.microsoft::SkipLayerNormalization com.microsoft::SkipSimplifiedLayerNormalization",
         {.shape = skipNormResults, .category = Category::Normalization}},
        {"com.microsoft::SkipGroupNorm", {.shape = skipGroupNormResults, .category = Category::Normalization}},
        {"com.microsoft::EmbedLayerNormalization", {.shape = embedLayerNormResults, .category = Category::Embedding}},
    };
}

} // namespace netlens::onnx::rules
