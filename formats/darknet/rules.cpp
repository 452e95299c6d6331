#include "formats/darknet/rules.h"

namespace netlens::darknet {
namespace layer_rules {
namespace {

using namespace layers;

constexpr float kEpsilon = 1e-5F;
constexpr float kLeak = 0.1F;

/// An input as [batch, channels, height, width]. A vector becomes an image of one pixel.
Fact imageAt(const Call& call, std::size_t position) {
    Fact image = operand(call, position);
    if (image.shape) image.shape->resize(4, 1);
    return image;
}

bool normalizes(const Call& call) {
    return call.flag("batch_normalize") || call.flag("cbn");
}

/// With batch normalization, the biases are its shift.
Fact biasOf(const Call& call) {
    return normalizes(call) ? noneFact() : call.arg("biases");
}

std::vector<Fusion> fusedOptions(const Call& call) {
    std::vector<Fusion> fusions;
    if (normalizes(call)) {
        fusions.push_back(
            fusionOf(Function::BatchNorm, {call.arg("scales"), call.arg("biases"), call.arg("rolling_mean"),
                                           call.arg("rolling_variance"), realFact(kEpsilon)}));
    }
    const bool isLayer = call.op().name == "convolutional" || call.op().name == "connected";
    const Str name = call.has("activation") ? call.arg("activation").text : isLayer ? Str("logistic") : Str("linear");
    if (name == "leaky") {
        fusions.push_back(fusionOf(Function::LeakyRelu, {realFact(kLeak)}));
    } else if (name == "elu") {
        fusions.push_back(fusionOf(Function::Elu, {realFact(1)}));
    } else if (name != "linear") {
        fusions.push_back(activationNamed(name == "logistic" ? Str("sigmoid") : name == "mish" ? Str("Mish") : name));
    }
    return fusions;
}

Int strideAlong(const Call& call, std::string_view axis) {
    return call.number(axis, call.number("stride", 1));
}

/// The padding grows with the dilation, so that the size of the result does not depend on that.
Convolution convolution(const Call& call) {
    const Int size = call.number("size", 1);
    const Int dilation = call.number("dilation", 1);
    const Int padding =
        (call.flag("pad") ? floorDivide(size, 2) : call.number("padding", 0)) * (size.is(1) ? 1 : dilation);
    Windows windows;
    for (const std::string_view axis : {"stride_y", "stride_x"})
        windows.push_back({size, strideAlong(call, axis), padding, padding, size.is(1) ? 1 : dilation});
    return {imageAt(call, 0), call.arg("weights"), biasOf(call), call.number("groups", 1), windows};
}

Linear connected(const Call& call) {
    Linear op{operand(call, 0), call.arg("weights"), biasOf(call)};
    op.input.shape = flattened(op.input, 1, -1).shape;
    return op;
}

/// For layers that are several matrices or filters, each used once for each position of the result.
Int flopsOfInnerLayers(const Call& call) {
    Int terms = 0;
    for (const Port& port : call.node().inputs) {
        if (port.name.ends_with("weights")) terms = terms + product(call.shape(port.name));
    }
    if (terms.is(0)) throw Undecided();
    return productFlops(call.op().name == "local" ? Sizes() : withoutAxis(call.outputShape(), 1), terms);
}

Fact recurrentResult(const Call& call) {
    return resultIn(call, {sizeAt(operand(call, 0).asShape(), 0), call.number("output", 1)});
}

Fact windowedResult(const Call& call) {
    const bool isLocal = call.op().name == "local";
    const Int size = call.number("size", isLocal ? 1 : 3);
    const Int padding = call.flag("pad") ? floorDivide(size, 2) : call.number("padding", 0);
    const Window window{size, call.number("stride", 1), padding, padding};
    const Sizes shape = resultOf(Pooling{.input = imageAt(call, 0), .windows = {window, window}}).asShape();
    return resultIn(call, withSize(shape, 1, call.number(isLocal ? "filters" : "output", 1)));
}

/// The option `padding` is the sum of both sides.
Pooling pooling(const Call& call) {
    if (call.flag("maxpool_depth")) throw NotCovered();
    const Int size = call.number("size", call.number("stride", 1));
    const Int padding = call.number("padding", size - 1);
    Pooling op{functionOf(call), imageAt(call, 0)};
    for (const std::string_view axis : {"stride_y", "stride_x"})
        op.windows.push_back(
            {size, strideAlong(call, axis), floorDivide(padding, 2), padding - floorDivide(padding, 2)});
    return op;
}

Fact poolingResult(const Call& call) {
    if (!call.flag("maxpool_depth")) return resultOf(pooling(call));
    return resultIn(call, withSize(imageAt(call, 0).asShape(), 1, call.number("out_channels", 1)));
}

Pooling globalPooling(const Call& call) {
    return {Function::Mean, imageAt(call, 0), {}, {1, 1}};
}

/// A negative stride shrinks the image.
Resize upsample(const Call& call) {
    const double stride = call.arg("stride", intFact(2)).asReal();
    const double scale = stride < 0 ? -1 / stride : stride;
    return {.input = imageAt(call, 0),
            .mode = stride < 0 ? Resize::Mode::Other : Resize::Mode::Nearest,
            .scales = {scale, scale},
            .grid = Resize::Grid::Asymmetric};
}

/// The result has the shape of a `BlockShuffle`'s, but Darknet orders the elements in its own way.
Fact reorg(const Call& call) {
    return shuffledBlocks({imageAt(call, 0), call.number("stride", 1), call.flag("reverse")});
}

Fact crop(const Call& call) {
    return resultOf(
        Resize{.input = imageAt(call, 0), .outputSize = {call.number("crop_height", 1), call.number("crop_width", 1)}});
}

Concatenate route(const Call& call) {
    return {call.inputs(), 1, kFloat32};
}

/// A route with `groups` takes one group of its source's channels. With several sources it takes that group of each,
/// which is not one slice.
Slice groupOfRoute(const Call& call) {
    if (!call.input(1).isNone()) throw Undecided();
    const Int length = floorDivide(sizeAt(operand(call, 0).asShape(), 1), call.number("groups"));
    const Int start = length * call.number("group_id", 0);
    return {operand(call, 0), {{1, start, start + length}}};
}

Fact groupOfRouteResult(const Call& call) {
    const Sizes whole = resultOf(route(call)).asShape();
    return resultIn(call, withSize(whole, 1, floorDivide(sizeAt(whole, 1), call.number("groups"))));
}

/// Darknet cuts or samples the other operands to fit the first. With weights, a shortcut is not a plain sum.
Elementwise shortcut(const Call& call) {
    return {.function = call.has("weights") ? Function::Other : functionOf(call),
            .operands = call.valuesIn("inputs"),
            .dtype = kFloat32,
            .broadcasts = false};
}

Elementwise scaleChannels(const Call& call) {
    return {Function::Multiply, {imageAt(call, 1), imageAt(call, 0)}, kFloat32, false};
}

Elementwise leaky(const Call& call) {
    return activation(call, {realFact(kLeak)});
}

Normalization batchNorm(const Call& call) {
    return {.function = Function::BatchNorm,
            .input = operand(call, 0),
            .scale = call.arg("scales"),
            .bias = call.arg("biases"),
            .mean = call.arg("rolling_mean"),
            .variance = call.arg("rolling_variance"),
            .epsilon = realFact(kEpsilon)};
}

Softmax softmax(const Call& call) {
    if (!call.number("groups", 1).is(1)) throw Undecided();
    return {.input = operand(call, 0), .axis = 1, .flattens = true, .dtype = kFloat32};
}

Dropout dropout(const Call& call) {
    return {operand(call, 0), call.arg("probability", realFact(0.2F)), boolFact(false)};
}

Fact implicit(const Call& call) {
    return tensorFact(kFloat32, Sizes{1, call.number("filters", 128), call.number("atoms", 1), 1});
}

} // namespace
} // namespace layer_rules

ops::OperatorRows layerRows() {
    using namespace layer_rules;
    using enum Function;
    return {
        {"convolutional", inferredAs<convolution>().withFusions(fusedOptions)},
        {"connected", inferredAs<connected>().withFusions(fusedOptions)},
        {"rnn gru lstm", shapedBy(recurrentResult, Category::Layer).withFlops(flopsOfInnerLayers)},
        {"crnn conv_lstm local", shapedBy(windowedResult, Category::Layer).withFlops(flopsOfInnerLayers)},
        {"maxpool", describedAs<pooling>(Maximum).withShape(poolingResult)},
        {"local_avgpool", inferredAs<pooling>(Mean)},
        {"avgpool", inferredAs<globalPooling>(Mean)},
        {"upsample", inferredAs<upsample>()},
        {"reorg reorg3d", shapedBy(reorg, Category::Shape)},
        {"crop", shapedBy(crop, Category::Tensor)},
        {"route", inferredAs<route>()},
        {"route.slice", describedAs<groupOfRoute>().withShape(groupOfRouteResult)},
        {"shortcut", inferredAs<shortcut>(Add).withFusions(fusedOptions)},
        {"sam", inferredAs<shortcut>(Multiply).withFusions(fusedOptions)},
        {"scale_channels", inferredAs<scaleChannels>(Multiply).withFusions(fusedOptions)},
        {"shift_channels control_channels", keepingShape(Category::Arithmetic)},
        {"batchnorm", inferredAs<batchNorm>(BatchNorm)},
        {"lrn normalization l2norm", keepingShape(Category::Normalization)},
        {"activation.relu", asFunction(Relu)},
        {"activation.leaky", inferredAs<leaky>(LeakyRelu)},
        {"activation.logistic logistic", asFunction(Sigmoid)},
        {"activation.tanh", asFunction(Tanh)},
        {"activation.swish", asFunction(Silu)},
        {"activation", keepingShape(Category::Activation)},
        {"softmax", describedAs<softmax>(Softmax).withShape(likeFirstInput)},
        {"dropout", inferredAs<dropout>()},
        {"empty silence", asIdentity()},
        {"implicit*", shapedBy(implicit, Category::Tensor)},
        {"yolo Gaussian_yolo region detection", keepingShape(Category::Tensor)},
        {"cost contrastive", keepingShape(Category::Reduction)},
    };
}

} // namespace netlens::darknet
