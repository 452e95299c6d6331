#include "formats/caffe/rules.h"

#include "formats/caffe/layer.h"

#include <algorithm>

namespace netlens::caffe {
namespace layer_rules {
namespace {

using namespace layers;

/// A setting comes as "stride_h" and "stride_w", as one "stride" for all axes, or as one for each.
Int setting(const Call& call, std::string_view name, std::string_view listName, std::size_t axis, const Int& fallback) {
    const Sizes list = call.ints(listName, {fallback});
    return call.number(fmt::format("{}_{}", name, axis == 0 ? 'h' : 'w'), list.at(list.size() == 1 ? 0 : axis));
}

Windows windowsOf(const Call& call) {
    Windows windows;
    const std::size_t imageAxes = sizesFrom(operand(call, 0).shape.value_or(Sizes(4)), 2).size();
    for (std::size_t axis = 0; axis < imageAxes; ++axis) {
        const Int pad = setting(call, "pad", "pad", axis, 0);
        windows.push_back({setting(call, "kernel", "kernel_size", axis, {}), setting(call, "stride", "stride", axis, 1),
                           pad, pad, setting(call, "dilation", "dilation", axis, 1)});
    }
    return windows;
}

/// A blob in the shape that the settings give it, which is known also without a snapshot. Old snapshots store every
/// blob with four axes.
Fact blobInShape(const Call& call, std::string_view name, const Sizes& shape) {
    Fact blob = call.has(name) ? call.arg(name) : tensorFact(kFloat32, std::nullopt);
    const Sizes fitted = blob.shape ? reshapedTo(blob, shape, false).shape : shape;
    blob.shape = blob.shape ? reshaped(*blob.shape, fitted) : fitted;
    return blob;
}

Fact biasOf(const Call& call) {
    return call.flag("bias_term", true) ? blobInShape(call, "bias", {call.number("num_output")}) : noneFact();
}

template <bool kTransposed>
Convolution convolution(const Call& call) {
    Convolution op{
        .input = operand(call, 0), .bias = biasOf(call), .windows = windowsOf(call), .transposed = kTransposed};
    const Int channels = op.input.shape ? sizeAt(*op.input.shape, 1) : Int();
    const Int outputs = call.number("num_output");
    op.groups = call.number("group", call.op().name == "ConvolutionDepthwise" ? outputs : 1);
    Sizes filter{kTransposed ? channels : outputs, floorDivide(kTransposed ? outputs : channels, op.groups)};
    for (const Window& window : *op.windows) filter.push_back(window.kernel);
    op.filter = blobInShape(call, "weight", filter);
    return op;
}

Linear innerProduct(const Call& call) {
    Linear op{.input = operand(call, 0), .bias = biasOf(call), .transposeWeight = call.flag("transpose")};
    op.input.shape = flattened(op.input, call.integer("axis", 1), -1).shape;
    const Sizes weight{call.number("num_output"), op.input.shape->back()};
    op.weight = blobInShape(call, "weight", op.transposeWeight ? transposedMatrices(weight) : weight);
    return op;
}

Gather embed(const Call& call) {
    return {blobInShape(call, "weight", {call.number("input_dim"), call.number("num_output")}), operand(call, 0)};
}

Recurrent lstm(const Call& call) {
    const Fact input = operand(call, 0);
    const Int width = call.number("num_output");
    return {.input = tensorFact(kFloat32, flattened(input, 2, -1).shape),
            .matrices = {blobInShape(call, "weight_xc", {width * 4, product(sizesFrom(input.asShape(), 2))}),
                         blobInShape(call, "weight_hc", {width * 4, width})}};
}

Fact recurrentResult(const Call& call) {
    return call.results(
        {resultIn(call, joined(sizesBetween(operand(call, 0).asShape(), 0, 2), {call.number("num_output")}))});
}

Pooling pooling(const Call& call) {
    using enum Window::Rounding;
    Pooling op{
        .function = functionOf(call), .input = operand(call, 0), .countsPadding = functionOf(call) == Function::Mean};
    if (call.flag("global_pooling")) {
        op.outputSize = {1, 1};
        return op;
    }
    const bool roundsUp = call.text("round_mode", "CEIL") == "CEIL" && call.flag("ceil_mode", true);
    op.windows = windowsOf(call);
    for (Window& window : op.windows) window.rounding = !roundsUp ? Down : window.padBefore.is(0) ? Up : UpInside;
    return op;
}

/// `Upsample` is only in forks of Caffe, which agree on no more than a single factor.
Resize upsample(const Call& call) {
    if (!call.input(1).isNone()) throw NotCovered();
    const double scale = call.arg("scale", call.arg("stride")).asReal();
    return {.input = operand(call, 0),
            .mode = Resize::Mode::Nearest,
            .scales = {scale, scale},
            .grid = Resize::Grid::Asymmetric};
}

Resize interp(const Call& call) {
    const Sizes size = call.input(1).isNone() ? Sizes{call.number("height"), call.number("width")}
                                              : sizesFrom(operand(call, 1).asShape(), 2);
    return {.input = operand(call, 0),
            .mode = Resize::Mode::Linear,
            .outputSize = size,
            .grid = Resize::Grid::AlignedCorners};
}

/// `noteBatchNormFactor` accounts for the third blob. Some forks store a scale and a bias too, which is not covered.
Normalization batchNorm(const Call& call) {
    if (call.inputs().size() != 4) throw Undecided();
    return {.function = Function::BatchNorm,
            .input = operand(call, 0),
            .mean = call.arg("mean"),
            .variance = call.arg("variance"),
            .epsilon = call.arg("eps", realFact(1e-5F))};
}

Normalization scale(const Call& call) {
    return {.input = operand(call, 0),
            .scale = call.arg("scale"),
            .bias = call.arg("bias"),
            .axis = call.number("axis", 1)};
}

/// The second operand lies along the axes from `axis` on.
Elementwise alongAxis(const Call& call) {
    const Fact input = operand(call, 0);
    Fact other = operand(call, 1);
    if (other.shape && input.shape)
        other.shape->resize(std::max(other.shape->size(), sizesFrom(*input.shape, call.integer("axis", 1)).size()), 1);
    return {call.inputs().size() > 2 ? Function::Other : functionOf(call), {input, other}, kFloat32, false};
}

Elementwise withSettings(const Call& call) {
    using enum Function;
    switch (functionOf(call)) {
    case LeakyRelu: return activation(call, {call.arg("negative_slope")});
    case PRelu: return activation(call, {perChannel(call.arg("slope"), std::ssize(operand(call, 0).asShape()) - 2)});
    case Clamp: return activation(call, {call.arg("min"), call.arg("max")});
    case Elu: return activation(call, {call.arg("alpha", realFact(1))});
    default: return elementwiseOf(call.arg("beta", realFact(1)).asReal() == 1 ? Silu : Other, {operand(call, 0)});
    }
}

Elementwise eltwise(const Call& call) {
    return weightedBy(call, "coeff");
}

Softmax softmax(const Call& call) {
    return {.input = operand(call, 0), .axis = call.number("axis", 1), .dtype = kFloat32};
}

Dropout dropout(const Call& call) {
    return {operand(call, 0), call.arg("dropout_ratio", realFact(0.5)), boolFact(false)};
}

Reduction reduction(const Call& call) {
    const Fact input = operand(call, 0);
    const bool isPlain = call.arg("coeff", intFact(1)).asReal() == 1;
    return {isPlain ? functionOf(call) : Function::Other, input,
            sizesFrom(allAxes(input.asShape().size()), call.integer("axis", 0)), false, kFloat32};
}

Concatenate concat(const Call& call) {
    return {call.inputs(), call.integer("axis", call.number("concat_dim", 1)), kFloat32};
}

Split slice(const Call& call) {
    const std::int64_t axis = call.integer("axis", call.number("slice_dim", 1));
    Sizes lengths = call.ints("slice_point");
    if (lengths.empty()) return splitEvenly(operand(call, 0), axis, call.outputCount());
    for (std::size_t index = lengths.size() - 1; index > 0; --index)
        lengths[index] = lengths[index] - lengths[index - 1];
    return splitInto(operand(call, 0), axis, joined(lengths, {-1}));
}

Reshape flatten(const Call& call) {
    return flattened(operand(call, 0), call.integer("axis", 1), call.integer("end_axis", -1));
}

/// The new sizes replace `num_axes` axes from `axis` on.
Reshape reshape(const Call& call) {
    const Fact input = operand(call, 0);
    const Datum* given = call.attribute("shape");
    const std::vector<std::int64_t> sizes = given != nullptr ? sizesIn(*given) : std::vector<std::int64_t>();
    const std::int64_t first = axisOf(call.integer("axis", 0), input.asShape().size() + 1);
    const Int count = call.number("num_axes", -1);
    const Sizes front = joined(sizesBetween(input.asShape(), 0, first), Sizes(sizes.begin(), sizes.end()));
    return reshapedTo(input, count.is(-1) ? front : joined(front, sizesFrom(input.asShape(), (count + first).value())),
                      true);
}

/// The axes that are not listed follow in their order.
Transpose permute(const Call& call) {
    Transpose op{operand(call, 0), call.ints("order")};
    for (const Int& axis : allAxes(op.input.asShape().size())) {
        if (std::ranges::count(op.order, axis) == 0) op.order.push_back(axis);
    }
    return op;
}

Slice crop(const Call& call) {
    Slice op{operand(call, 0)};
    const Sizes like = operand(call, 1).asShape();
    const Sizes offsets = call.ints("offset", {0});
    for (std::int64_t axis = axisOf(call.integer("axis", 2), like.size()); axis < std::ssize(like); ++axis) {
        const Int& start = offsets.at(offsets.size() == 1 ? 0 : op.ranges.size());
        op.ranges.push_back({axis, start, start + like[axis]});
    }
    return op;
}

Fact tile(const Call& call) {
    const Fact input = operand(call, 0);
    return tiled(input, withSize(Sizes(input.asShape().size(), 1), call.integer("axis", 1), call.number("tiles")));
}

Fact oneNumber(const Call& call) {
    return call.results({tensorFact(kFloat32, Sizes())});
}

Fact memoryData(const Call& call) {
    const Int batch = call.number("batch_size");
    return call.results(
        {tensorFact(kFloat32, Sizes{batch, call.number("channels"), call.number("height"), call.number("width")}),
         tensorFact(kFloat32, Sizes{batch})});
}

} // namespace
} // namespace layer_rules

ops::OperatorRows layerRows() {
    using namespace layer_rules;
    using enum Function;
    return {
        {"Convolution ConvolutionDepthwise DepthwiseConvolution", inferredAs<convolution<false>>()},
        {"Deconvolution", inferredAs<convolution<true>>()},
        {"InnerProduct", inferredAs<innerProduct>()},
        {"Embed", inferredAs<embed>().inCategory(Category::Embedding)},
        {"LSTM", describedAs<lstm>().withShape(recurrentResult)},
        {"Pooling.MaxPool", inferredAs<pooling>(Maximum)},
        {"Pooling.AvgPool", inferredAs<pooling>(Mean)},
        {"Pooling", inferredAs<pooling>()},
        {"Upsample", inferredAs<upsample>()},
        {"Interp", inferredAs<interp>()},
        {"SPP PSROIPooling", Category::Pooling},
        {"BatchNorm", describedAs<batchNorm>(BatchNorm).withShape(likeFirstInput)},
        {"Scale", inferredAs<scale>()},
        {"LRN MVN Normalize BN", keepingShape(Category::Normalization)},
        {"Scale.mul", inferredAs<alongAxis>(Multiply)},
        {"Bias", inferredAs<alongAxis>(Add)},
        {"ReLU.LeakyRelu", inferredAs<withSettings>(LeakyRelu)},
        {"PReLU", inferredAs<withSettings>(PRelu)},
        {"Clip", inferredAs<withSettings>(Clamp)},
        {"ELU", inferredAs<withSettings>(Elu)},
        {"Swish", inferredAs<withSettings>(Silu)},
        {"Power Exp Log Axpy", asFunction(Other).inCategory(Category::Arithmetic)},
        {"Eltwise.add", inferredAs<eltwise>(Add)},
        {"Eltwise.mul", asFunction(Multiply)},
        {"Eltwise.max", asFunction(Maximum)},
        {"Softmax", inferredAs<softmax>(Softmax)},
        {"Dropout", inferredAs<dropout>()},
        {"Reduction.ReduceSum", inferredAs<reduction>(Add)},
        {"Reduction.ReduceMean", inferredAs<reduction>(Mean)},
        {"Reduction", inferredAs<reduction>()},
        {"*Loss Accuracy", shapedBy(oneNumber, Category::Reduction)},
        {"Concat", inferredAs<concat>()},
        {"Slice", inferredAs<slice>()},
        {"Flatten", inferredAs<flatten>()},
        {"Reshape", inferredAs<reshape>()},
        {"Permute", inferredAs<permute>()},
        {"ShuffleChannel", keepingShape(Category::Shape)},
        {"Crop", inferredAs<crop>()},
        {"Tile", asTile(tile)},
        {"MemoryData", shapedBy(memoryData, Category::Tensor)},
        {"*Data Yolo* Proposal Silence Filter BatchReindex", Category::Tensor},
    };
}

} // namespace netlens::caffe
