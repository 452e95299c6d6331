#include "formats/tensorflow/rules/rules.h"

#include <algorithm>

namespace netlens::tensorflow {
namespace layer_rules {
namespace {

using namespace layers;

bool hasChannelsLast(const Call& call) {
    return !call.text("data_format", "NHWC").starts_with("NC");
}

/// Settings have a number for every axis, the batch and the channels included.
Windows windowsOf(const Call& call, const Sizes& kernel) {
    const std::size_t rank = kernel.size() + 2;
    const Sizes strides = call.ints("strides");
    const Sizes dilations = call.ints("dilations", Sizes(rank, 1));
    const std::string_view padding = call.text("padding");
    const Sizes pads = padding == "EXPLICIT" ? call.ints("explicit_paddings") : Sizes(2 * rank, 0);
    Windows windows;
    std::size_t axis = hasChannelsLast(call) ? 1 : 2;
    for (const Int& size : kernel) {
        windows.push_back({size, strides.at(axis), pads.at(2 * axis), pads.at(2 * axis + 1), dilations.at(axis)});
        if (padding == "SAME") windows.back().rounding = Window::Rounding::Same;
        ++axis;
    }
    return windows;
}

/// The third input of a fused operator, if the first thing that was fused into it is a `BiasAdd`; else None.
Fact fusedBias(const Call& call) {
    const Fact fused = call.arg("fused_ops");
    return fused.items && !fused.items->empty() && fused.items->front().text == "BiasAdd" ? call.input(2) : noneFact();
}

std::vector<Fusion> fusedOperators(const Call& call) {
    std::vector<Fusion> fusions;
    for (const Fact& name : call.list("fused_ops")) {
        if (name.text == "BiasAdd") continue;
        Fusion& fusion = fusions.emplace_back(activationNamed(name.text));
        if (fusion.function == Function::LeakyRelu) fusion.operands = {call.arg("leakyrelu_alpha", realFact(0.2F))};
        if (fusion.function == Function::Elu) fusion.operands = {realFact(1)};
    }
    return fusions;
}

/// `input` is the position of the image among the inputs. A filter is stored as [kernel..., inputs, outputs], and a
/// depthwise one as [kernel..., channels, multiplier].
Convolution convolutionOf(const Call& call, std::size_t input, bool depthwise) {
    Convolution op{operand(call, input), operand(call, 1), fusedBias(call)};
    const std::int64_t rank = std::ssize(op.filter.asShape());
    op.windows = windowsOf(call, sizesBetween(op.filter.asShape(), 0, -2));
    const Sizes leading = depthwise ? Sizes{rank - 2, rank - 1} : Sizes{rank - 1, rank - 2};
    op.filter = withAxesInOrder(op.filter, joined(leading, allAxes(rank - 2)));
    op.channelsLast = hasChannelsLast(call);
    if (!op.input.shape) op.input.shape = Sizes(rank);
    return op;
}

/// No attribute gives the groups. They are the input's channels over the filter's.
Convolution convolution(const Call& call) {
    Convolution op = convolutionOf(call, 0, false);
    const Int& channels = sizeAt(op.input.asShape(), op.channelsLast ? -1 : 1);
    if (channels.known()) op.groups = floorDivide(channels, op.filter.asShape()[1]);
    return op;
}

Convolution depthwiseConvolution(const Call& call) {
    Convolution op = convolutionOf(call, 0, true);
    Sizes& filter = *op.filter.shape;
    op.groups = filter[0];
    filter[0] = filter[0] * filter[1];
    filter[1] = 1;
    return op;
}

Convolution transposedConvolution(const Call& call) {
    Convolution op = convolutionOf(call, 2, false);
    op.transposed = true;
    return op;
}

Fact transposedResult(const Call& call) {
    Sizes shape = integersAt(call, 0);
    const Convolution op = transposedConvolution(call);
    const std::int64_t channels = op.channelsLast ? -1 : 1;
    if (sizeAt(shape, channels) == Int()) shape = withSize(shape, channels, op.filter.asShape()[1]);
    return tensorFact(op.filter.dtype, std::move(shape));
}

MatrixProduct matrixProductOf(const Call& call) {
    MatrixProduct op{operand(call, 0), operand(call, 1), fusedBias(call),
                     call.flag("transpose_a") || call.flag("adj_x"), call.flag("transpose_b") || call.flag("adj_y")};
    if (!op.left.shape && !call.op().name.starts_with("Batch")) op.left.shape = Sizes(2);
    return op;
}

Einsum einsum(const Call& call) {
    return {call.text("equation"), call.inputs(), call.input(0).dtype};
}

Pooling pooling(const Call& call) {
    const bool channelsLast = hasChannelsLast(call);
    const Sizes window = call.ints("ksize");
    if (!sizeAt(window, channelsLast ? -1 : 1).is(1)) throw NotCovered();
    const Sizes kernel = channelsLast ? sizesBetween(window, 1, -1) : sizesFrom(window, 2);
    return {.function = functionOf(call),
            .input = operand(call, 0),
            .windows = windowsOf(call, kernel),
            .channelsLast = channelsLast};
}

template <Resize::Mode kMode>
Resize resize(const Call& call) {
    using enum Resize::Grid;
    const Resize::Grid grid = call.flag("align_corners")        ? AlignedCorners
                              : call.flag("half_pixel_centers") ? HalfPixel
                                                                : Asymmetric;
    return {.input = operand(call, 0),
            .mode = kMode,
            .outputSize = integersAt(call, 1),
            .channelsLast = true,
            .grid = grid};
}

Elementwise biasAdd(const Call& call) {
    Elementwise op = ofAllInputs(call);
    if (!hasChannelsLast(call))
        op.operands.at(1) = perChannel(op.operands.at(1), std::ssize(op.operands[0].asShape()) - 2);
    return op;
}

/// Unlike in `SelectV2`, a vector of conditions picks whole rows.
Elementwise selectRows(const Call& call) {
    Facts operands{operand(call, 0), operand(call, 1), operand(call, 2)};
    if (operands[0].shape && operands[0].shape->size() == 1) {
        const Sizes& shape = operands[operands[1].shape ? 1 : 2].asShape();
        if (shape.size() > 1) operands[0] = perChannel(operands[0], std::ssize(shape) - 1);
    }
    return elementwiseOf(Function::Where, std::move(operands));
}

Elementwise leakyRelu(const Call& call) {
    return activation(call, {call.arg("alpha", realFact(0.2F))});
}

Elementwise elu(const Call& call) {
    return activation(call, {realFact(1)});
}

Softmax softmax(const Call& call) {
    return {.function = functionOf(call), .input = operand(call, 0), .dtype = call.input(0).dtype};
}

/// In training it uses the statistics of the batch.
Normalization batchNorm(const Call& call) {
    const bool trains = call.flag("is_training", true);
    return {.function = Function::BatchNorm,
            .input = operand(call, 0),
            .scale = call.input(1),
            .bias = call.input(2),
            .mean = trains ? noneFact() : call.input(3),
            .variance = trains ? noneFact() : call.input(4),
            .epsilon = call.arg("epsilon", realFact(1e-4F)),
            .axis = hasChannelsLast(call) ? -1 : 1};
}

/// In TensorFlow an empty list of axes reduces nothing, while in a `Reduction` it stands for all axes.
Reduction reduction(const Call& call) {
    Reduction op{functionOf(call), operand(call, 0), integersAt(call, 1), call.flag("keep_dims"), call.input(0).dtype};
    if (op.axes.empty()) throw Undecided();
    return op;
}

Fact reductionResult(const Call& call) {
    if (integersAt(call, 1).empty()) return operand(call, 0);
    const Reduction op = reduction(call);
    return withContent(op, resultOf(op));
}

Reduction indexOfExtreme(const Call& call) {
    return {Function::Other, operand(call, 0), integersAt(call, 1), false, dtypeArgument(call, "output_type", "int64")};
}

Fact topK(const Call& call) {
    const Fact values = resultIn(call, withSize(operand(call, 0).asShape(), -1, call.input(1).toInt()));
    return call.results({values, tensorFact(dtypeArgument(call, "index_type", "int32"), values.shape)});
}

template <bool kToImage>
BlockShuffle blockShuffle(const Call& call) {
    return {.input = operand(call, 0),
            .block = call.number("block_size"),
            .toImage = kToImage,
            .blocksOutermost = true,
            .channelsLast = hasChannelsLast(call)};
}

RunningSum runningSum(const Call& call) {
    return {operand(call, 0), axisAt(call, 1)};
}

template <bool kIntoBatch>
Fact movedBatch(const Call& call) {
    return batchBlocksResult(operand(call, 0), integersAt(call, 1), integersAt(call, 2), kIntoBatch);
}

} // namespace
} // namespace layer_rules

DType dtypeArgument(const ops::Call& call, std::string_view name, Str fallback) {
    const Str given = call.arg(name).text;
    return dtypeNamed(given.empty() ? fallback : given);
}

ops::OperatorRows layerRows() {
    using namespace layer_rules;
    using enum Function;
    const auto reducing = [](Function function) { return describedAs<reduction>(function).withShape(reductionResult); };
    return {
        {"Conv2D Conv3D", inferredAs<convolution>()},
        {"FusedConv2D", inferredAs<convolution>().withFusions(fusedOperators)},
        {"DepthwiseConv2dNative", inferredAs<depthwiseConvolution>()},
        {"FusedDepthwiseConv2dNative", inferredAs<depthwiseConvolution>().withFusions(fusedOperators)},
        {"Conv2DBackpropInput Conv3DBackpropInputV2", inferredAs<transposedConvolution>().withShape(transposedResult)},
        {"MatMul BatchMatMul BatchMatMulV2 BatchMatMulV3", inferredAs<matrixProductOf>()},
        {"FusedMatMul", inferredAs<matrixProductOf>().withFusions(fusedOperators)},
        {"Einsum", inferredAs<einsum>()},
        {"*BackpropFilter *BackpropInput QuantizedConv* QuantizedMatMul* *LSTM* GRUBlockCell CudnnRNN*",
         Category::Layer},
        {"MaxPool MaxPool3D", inferredAs<pooling>(Maximum)},
        {"AvgPool AvgPool3D", inferredAs<pooling>(Mean)},
        {"*PoolGrad MaxPoolV2 MaxPoolWithArgmax", Category::Pooling},
        {"ResizeNearestNeighbor", inferredAs<resize<Resize::Mode::Nearest>>()},
        {"ResizeBilinear", inferredAs<resize<Resize::Mode::Linear>>()},
        {"ResizeBicubic", inferredAs<resize<Resize::Mode::Cubic>>()},
        {"ResizeArea", inferredAs<resize<Resize::Mode::Other>>()},
        {"BiasAdd BiasAddV1", inferredAs<biasAdd>(Add)},
        {"Select", foldedAs<selectRows>(Where)},
        {"LeakyRelu", inferredAs<leakyRelu>(LeakyRelu)},
        {"Elu", inferredAs<elu>(Elu)},
        {"ClipByValue", asFunction(Clamp)},
        {"Softmax", inferredAs<softmax>(Softmax)},
        {"LogSoftmax", inferredAs<softmax>(LogSoftmax)},
        {"ReluGrad Relu6Grad SigmoidGrad TanhGrad", keepingShape(Category::Activation)},
        {"FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3", inferredAs<batchNorm>(BatchNorm)},
        {"LRN BatchNormWithGlobalNormalization", keepingShape(Category::Normalization)},
        {"FakeQuantWith* QuantizeAndDequantize*", keepingShape(Category::Quantization)},
        {"QuantizeV2 Requantize RequantizationRange", Category::Quantization},
        {"Sum", reducing(Add)},
        {"Prod", reducing(Multiply)},
        {"Mean", reducing(Mean)},
        {"Max", reducing(Maximum)},
        {"Min", reducing(Minimum)},
        {"All Any EuclideanNorm", reducing(Other)},
        {"ArgMax ArgMin", inferredAs<indexOfExtreme>()},
        {"TopKV2", shapedBy(topK, Category::Reduction)},
        {"Cumsum", describedAs<runningSum>().withShape(likeFirstInput)},
        {"Cumprod", keepingShape(Category::Reduction)},
        {"*CrossEntropyWithLogits *Segment* BiasAddGrad L2Loss", Category::Reduction},
        {"DepthToSpace", shufflingBlocks<blockShuffle<true>>()},
        {"SpaceToDepth", shufflingBlocks<blockShuffle<false>>()},
        {"BatchToSpaceND", shapedBy(movedBatch<false>, Category::Shape)},
        {"SpaceToBatchND", shapedBy(movedBatch<true>, Category::Shape)},
    };
}

} // namespace netlens::tensorflow
