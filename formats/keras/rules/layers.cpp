#include "formats/common/layers/attributes.h"
#include "formats/keras/rules/rows.h"

// Layers with weights or windows.
namespace netlens::keras {
namespace layer_rules {
namespace {

using namespace ops;

/// Layers turn whole numbers into floats.
Fact realInput(const Call& call) {
    Fact input = call.input(0);
    if (input.dtype.encoding == Encoding::Signed || input.dtype.encoding == Encoding::Unsigned) input.dtype = kFloat32;
    return input;
}

/// The weight of this name. It gets `shape`, which follows from the settings, if the file lacks it or stores it
/// quantized, and so perhaps packed.
Fact weight(const Call& call, std::string_view name, Sizes shape) {
    Fact stored = call.arg(name);
    if (stored.isNone()) return tensorFact({}, std::move(shape));
    if (call.has("kernel_scale")) stored.shape = std::move(shape);
    return stored;
}

Int channelsOf(const Call& call) {
    const Fact input = call.input(0);
    return input.shape ? sizeAt(*input.shape, hasChannelsLast(call) ? -1 : 1) : Int();
}

Linear dense(const Call& call) {
    return {.input = realInput(call),
            .weight = weight(call, "kernel", {channelsOf(call), call.number("units")}),
            .bias = call.arg("bias"),
            .transposeWeight = true};
}

Einsum einsumDense(const Call& call) {
    return {call.text("equation"), {call.input(0), call.arg("kernel")}, call.input(0).dtype};
}

Windows windowsOf(const Call& call, const Sizes& kernel, const Sizes& strides) {
    const std::string_view padding = call.text("padding", "valid");
    const Sizes dilations = forEachImageAxis(call, "dilation_rate");
    Windows windows;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        Window& window = windows.emplace_back(
            Window{.kernel = kernel[axis], .stride = strides.at(axis), .dilation = dilations.at(axis)});
        if (padding == "same") window.rounding = Window::Rounding::Same;
        if (padding == "causal") window.padBefore = window.dilation * (window.kernel - 1);
    }
    return windows;
}

/// The kernel `name` is stored as [window..., first, second], where the last two count channels. The operation takes it
/// as [first, second, window...], or with `swaps` as [second, first, window...].
Convolution convolutionOf(const Call& call, std::string_view name, const Int& first, const Int& second, bool swaps) {
    const Sizes kernel = forEachImageAxis(call, "kernel_size");
    const std::int64_t axes = std::ssize(kernel);
    const Sizes order = joined(swaps ? Sizes{axes + 1, axes} : Sizes{axes, axes + 1}, allAxes(kernel.size()));
    return {.input = realInput(call),
            .filter = withAxesInOrder(weight(call, name, joined(kernel, {first, second})), order),
            .bias = call.arg("bias"),
            .windows = windowsOf(call, kernel, forEachImageAxis(call, "strides")),
            .channelsLast = hasChannelsLast(call)};
}

Convolution convolution(const Call& call) {
    const Int groups = call.number("groups", 1);
    Convolution op = convolutionOf(call, "kernel", floorDivide(channelsOf(call), groups), call.number("filters"), true);
    op.groups = groups;
    return op;
}

Convolution depthwiseConvolution(const Call& call) {
    Convolution op = convolutionOf(call, call.has("depthwise_kernel") ? "depthwise_kernel" : "kernel", channelsOf(call),
                                   call.number("depth_multiplier", 1), false);
    const Sizes filter = op.filter.asShape();
    op.groups = filter[0];
    op.filter.shape = joined({filter[0] * filter[1], 1}, sizesFrom(filter, 2));
    return op;
}

Convolution transposedConvolution(const Call& call) {
    Convolution op = convolutionOf(call, "kernel", call.number("filters"), channelsOf(call), true);
    op.transposed = true;
    op.groups = call.number("groups", 1);
    const Sizes extra = forEachImageAxis(call, "output_padding", {});
    for (std::size_t axis = 0; axis < op.windows->size(); ++axis) {
        Window& window = (*op.windows)[axis];
        const Int reach = window.dilation * (window.kernel - 1) + 1;
        const bool isSame = window.rounding == Window::Rounding::Same;
        if (extra.empty()) {
            if (!isSame) window.outputPadding = maximum(window.stride - reach, 0);
            continue;
        }
        window.rounding = Window::Rounding::Down;
        window.padBefore = window.padAfter = isSame ? floorDivide(reach, 2) : 0;
        window.outputPadding = extra.at(axis);
    }
    return op;
}

/// A separable convolution is a depthwise one, followed by a pointwise one.
Fact separableResult(const Call& call) {
    const Fact each = resultOf(depthwiseConvolution(call));
    return tensorFact(each.dtype, withSize(each.asShape(), hasChannelsLast(call) ? -1 : 1, call.number("filters")));
}

Int separableFlops(const Call& call) {
    const Convolution depthwise = depthwiseConvolution(call);
    const Fact each = resultOf(depthwise);
    return flopsOf(depthwise, each) + productFlops(each.asShape(), call.number("filters"));
}

Pooling pooling(const Call& call) {
    const Sizes window = forEachImageAxis(call, "pool_size");
    return {.function = functionOf(call),
            .input = call.input(0),
            .windows = windowsOf(call, window, forEachImageAxis(call, "strides", window)),
            .channelsLast = hasChannelsLast(call)};
}

Reduction globalPooling(const Call& call) {
    Reduction op{functionOf(call), call.input(0), allAxes(imageAxesOf(call)), call.flag("keepdims"),
                 call.input(0).dtype};
    for (Int& axis : op.axes) axis = axis + (hasChannelsLast(call) ? 1 : 2);
    return op;
}

Resize resize(const Call& call) {
    using Mode = Resize::Mode;
    const bool isUpSampling = call.op().name != "Resizing";
    const std::string_view mode = call.text("interpolation", "nearest");
    Resize op{.input = call.input(0),
              .mode = mode == "nearest"    ? Mode::Nearest
                      : mode == "bilinear" ? Mode::Linear
                      : mode == "bicubic"  ? Mode::Cubic
                                           : Mode::Other,
              .channelsLast = hasChannelsLast(call),
              .grid = Resize::Grid::HalfPixel};
    if (!isUpSampling) op.outputSize = {call.number("height"), call.number("width")};
    for (const Int& factor : isUpSampling ? forEachImageAxis(call, "size") : Sizes())
        op.scales.push_back(static_cast<double>(factor.value()));
    return op;
}

/// A layer or RMS norm is the neutral one only over the last axes, and any other norm only over a single axis.
Normalization normalization(const Call& call) {
    const Function function = functionOf(call);
    Normalization op{.function = function,
                     .input = realInput(call),
                     .scale = call.arg(function == Function::RmsNorm ? "scale" : "gamma"),
                     .bias = call.arg("beta"),
                     .mean = call.arg("moving_mean"),
                     .variance = call.arg("moving_variance"),
                     .epsilon = call.arg("epsilon")};
    const Sizes axes = call.ints("axis", {-1});
    op.axis = axes.at(0);
    if (function == Function::GroupNorm)
        op.groups = call.number("groups").is(-1) ? sizeAt(op.input.asShape(), op.axis.value()) : call.number("groups");
    if (!op.input.shape) return op;
    const bool takesLastAxes = function == Function::LayerNorm || function == Function::RmsNorm;
    const std::size_t rank = op.input.shape->size();
    if (takesLastAxes ? axisOf(op.axis.value(), rank) + axes.size() != rank : axes.size() > 1)
        op.function = Function::Other;
    return op;
}

Gather embedding(const Call& call) {
    Gather op{weight(call, "embeddings", {call.number("input_dim"), call.number("output_dim")}), call.input(0)};
    if (op.input.dtype.bits <= 8) op.input.dtype = kFloat32;
    return op;
}

/// A setting of a recurrent layer, or of the layer that `Bidirectional` wraps.
Fact recurrentSetting(const Call& call, std::string_view name) {
    const Datum* wrapped = call.attribute("layer");
    if (wrapped == nullptr) return call.arg(name);
    const Datum* found = layers::datumAt(wrapped, {"config", name});
    return found != nullptr ? factOfDatum(*found) : noneFact();
}

Recurrent recurrent(const Call& call) {
    Recurrent op{.input = call.input(0), .directions = call.has("layer") ? 2 : 1};
    for (const Port& port : call.node().inputs) {
        if (port.name.ends_with("kernel")) op.matrices.push_back(call.arg(port.name));
    }
    return op;
}

/// The output, or that of each direction, and then the states.
Fact recurrentResults(const Call& call) {
    if (recurrentSetting(call, "time_major").toInt().is(1)) throw NotCovered();
    const Fact input = realInput(call);
    const Int units = recurrentSetting(call, "units").toInt();
    const Sizes state{input.asShape().at(0), units};
    Sizes output =
        recurrentSetting(call, "return_sequences").toInt().is(1) ? withSize(input.asShape(), -1, units) : state;
    if (call.text("merge_mode") == "concat") output.back() = units * 2;
    Facts results(call.has("layer") && !call.given("merge_mode") ? 2 : 1, tensorFact(input.dtype, output));
    results.resize(std::max(results.size(), call.outputCount()), tensorFact(input.dtype, state));
    return call.results(std::move(results));
}

/// Only the first result is inferred; the attention scores stay unknown.
Fact attentionResults(const Call& call) {
    const Fact query = call.arg("query");
    const Sizes& shape = query.asShape();
    return call.results(
        {tensorFact(query.dtype, joined(sizesBetween(shape, 0, -1), call.ints("output_shape", {shape.back()})))});
}

/// Four projections, and the two products of each head.
Int attentionFlops(const Call& call) {
    const Sizes query = call.shape("query");
    const Sizes value = call.shape("value");
    const Sizes key = call.has("key") ? call.shape("key") : value;
    if (query.size() != 3 || value.size() != 3) throw Undecided();
    const Int keyWidth = call.number("num_heads") * call.number("key_dim");
    const Int valueWidth = call.number("num_heads") * call.number("value_dim", call.number("key_dim"));
    const Sizes rows = sizesBetween(query, 0, -1);
    return productFlops(query, keyWidth) + productFlops(key, keyWidth) + productFlops(value, valueWidth) +
           productFlops(rows, value[1] * (keyWidth + valueWidth)) +
           productFlops(rows, valueWidth * product(call.ints("output_shape", {query.back()})));
}

/// The wrapped layer sees the batch and the time steps merged into one axis.
Fact timeDistributed(const Call& call) {
    const Fact input = call.input(0);
    const Sizes steps = sizesBetween(input.asShape(), 0, 2);
    const Fact merged = tensorFact(input.dtype, joined({product(steps)}, sizesFrom(input.asShape(), 2)));
    const Fact each = call.run(0, {merged}).value_or(Facts()).at(0);
    return tensorFact(each.dtype, each.shape ? std::optional(joined(steps, sizesFrom(*each.shape, 1))) : std::nullopt);
}

OperatorRows rows() {
    using enum Function;
    return {
        {"Dense", inferredAs<dense>().withFusions(fusedActivation)},
        {"EinsumDense", inferredAs<einsumDense>().asFused().withFusions(fusedActivation)},
        {"Conv1D Conv2D Conv3D", inferredAs<convolution>().withFusions(fusedActivation)},
        {"DepthwiseConv1D DepthwiseConv2D", inferredAs<depthwiseConvolution>().withFusions(fusedActivation)},
        {"Conv1DTranspose Conv2DTranspose Conv3DTranspose",
         inferredAs<transposedConvolution>().withFusions(fusedActivation)},
        {"SeparableConv1D SeparableConv2D",
         {.shape = separableResult, .flops = separableFlops, .category = Category::Layer, .fusions = fusedActivation}},
        {"MaxPooling*", inferredAs<pooling>(Maximum)},
        {"AveragePooling*", inferredAs<pooling>(Mean)},
        {"GlobalMaxPooling*", inferredAs<globalPooling>(Maximum).inCategory(Category::Pooling)},
        {"GlobalAveragePooling*", inferredAs<globalPooling>(Mean).inCategory(Category::Pooling)},
        {"UpSampling* Resizing", inferredAs<resize>()},
        {"BatchNormalization SyncBatchNormalization", inferredAs<normalization>(BatchNorm)},
        {"LayerNormalization", inferredAs<normalization>(LayerNorm)},
        {"GroupNormalization", inferredAs<normalization>(GroupNorm)},
        {"RMSNormalization", inferredAs<normalization>(RmsNorm)},
        {"Normalization UnitNormalization Rescaling",
         {.shape = [](const Call& call) { return tensorLike(realInput(call)); }, .category = Category::Normalization}},
        {"Embedding", inferredAs<embedding>().inCategory(Category::Embedding)},
        {"LSTM GRU SimpleRNN CuDNNLSTM CuDNNGRU Bidirectional", describedAs<recurrent>().withShape(recurrentResults)},
        {"RNN", describedAs<recurrent>()},
        {"MultiHeadAttention", {.shape = attentionResults, .flops = attentionFlops, .category = Category::Attention}},
        {"AdditiveAttention GroupedQueryAttention", Category::Attention},
        {"ConvLSTM* LocallyConnected* Dot Convolution1D Convolution2D", Category::Layer},
        {"TimeDistributed", {.shape = timeDistributed, .runsOnce = true, .category = Category::Control}},
    };
}

} // namespace
} // namespace layer_rules

ops::OperatorRows layerRows() {
    return layer_rules::rows();
}

} // namespace netlens::keras
