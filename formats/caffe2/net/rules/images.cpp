#include "core/base/text.h"
#include "formats/caffe2/net/rules/rules.h"

namespace netlens::caffe2 {
namespace images {
namespace {

using namespace ops;

/// The values of the argument `legacy_pad`.
enum LegacyPad : std::int64_t { Explicit, Valid, Same, CaffePooling };

/// The sizes of an image or a filter, without its first axis and its channels.
Sizes imageSize(const Call& call, const Fact& images) {
    return hasChannelsLast(call) ? sizesBetween(images.asShape(), 1, -1) : sizesFrom(images.asShape(), 2);
}

/// A setting comes as "stride", "strides", or "stride_h" and "stride_w".
Int windowSetting(const Call& call, const std::string& name, std::size_t axis, Int fallback) {
    if (call.has(name)) return call.number(name);
    if (call.has(name + "s")) return call.ints(name + "s").at(axis);
    return call.number(name + (axis == 0 ? "_h" : "_w"), std::move(fallback));
}

Int padding(const Call& call, std::size_t axis, bool atEnd) {
    if (call.has("pad")) return call.number("pad");
    if (const Sizes pads = call.ints("pads"); !pads.empty()) return pads.at(axis + (atEnd ? pads.size() / 2 : 0));
    return call.number(axis == 0 ? (atEnd ? "pad_b" : "pad_t") : (atEnd ? "pad_r" : "pad_l"), 0);
}

Windows windowsOf(const Call& call, const Sizes& kernel) {
    using enum Window::Rounding;
    const std::int64_t legacy = call.integer("legacy_pad", Explicit);
    Windows windows;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        Window window{kernel[axis],
                      windowSetting(call, "stride", axis, 1),
                      padding(call, axis, false),
                      padding(call, axis, true),
                      windowSetting(call, "dilation", axis, 1),
                      windowSetting(call, "adj", axis, 0)};
        if (legacy == LegacyPad::Same) window.rounding = Window::Rounding::Same;
        if (legacy == CaffePooling) {
            window.padAfter = window.padBefore;
            window.rounding = window.padBefore.value() > 0 ? UpInside : Up;
        }
        windows.push_back(window);
    }
    return windows;
}

/// The order of axes that puts the channels of `images` last, or second.
Sizes channelOrder(const Fact& images, bool toLast) {
    const Sizes axes = allAxes(images.asShape().size());
    return toLast ? withAxis(withoutAxis(axes, 1), -1, 1) : withAxis(withoutAxis(axes, -1), 1, axes.back());
}

Convolution convolution(const Call& call) {
    Convolution op{call.input(0), call.input(1), call.input(2), call.number("group", 1)};
    op.windows = ifKnown([&] { return windowsOf(call, imageSize(call, op.filter)); });
    op.channelsLast = hasChannelsLast(call);
    if (op.channelsLast) op.filter = withAxesInOrder(op.filter, channelOrder(op.filter, false));
    return op;
}

Convolution transposedConvolution(const Call& call) {
    Convolution op = convolution(call);
    op.transposed = true;
    return op;
}

Pooling pooling(const Call& call) {
    Pooling op{.function = functionOf(call), .input = call.input(0), .channelsLast = hasChannelsLast(call)};
    Sizes kernel(imageSize(call, op.input).size(), 1);
    if (call.flag("global_pooling")) {
        op.outputSize = std::move(kernel);
        return op;
    }
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) kernel[axis] = windowSetting(call, "kernel", axis, {});
    op.windows = windowsOf(call, kernel);
    return op;
}

Pad padImage(const Call& call) {
    using enum Pad::Mode;
    const std::string_view mode = call.text("mode", "constant");
    Pad op{.input = call.input(0),
           .mode = mode == "reflect" ? Reflect
                   : mode == "edge"  ? Edge
                                     : Constant,
           .value = call.arg("value", intFact(0))};
    for (std::size_t axis = 0; axis < imageSize(call, op.input).size(); ++axis) {
        op.before.push_back(padding(call, axis, false));
        op.after.push_back(padding(call, axis, true));
    }
    if (hasChannelsLast(call)) {
        op.before.emplace_back(0);
        op.after.emplace_back(0);
    }
    return op;
}

/// Caffe2 scales the sizes in single precision.
template <Resize::Mode kMode>
Resize resize(const Call& call) {
    const Sizes size = imageSize(call, call.input(0));
    const auto scaled = [&](std::size_t axis, std::string_view name) {
        // The scales may be a second input instead.
        if (!call.input(1).isNone() || call.has("output_size") || !size.at(axis).known()) return Int();
        const float scale = call.has(name) ? static_cast<float>(call.arg(name).asReal()) : 1;
        return truncated(static_cast<float>(size[axis].value()) * scale);
    };
    return {call.input(0), kMode, {scaled(0, "height_scale"), scaled(1, "width_scale")}, {}, hasChannelsLast(call)};
}

Fact regions(const Call& call) {
    const Fact boxes = call.input(1);
    const Fact pooled = resultOf(Pooling{.input = call.input(0),
                                         .outputSize = {call.number("pooled_h", 1), call.number("pooled_w", 1)},
                                         .channelsLast = hasChannelsLast(call)});
    const Int count = boxes.shape ? sizeAt(*boxes.shape, 0) : Int();
    return call.results({tensorFact(pooled.dtype, withSize(pooled.asShape(), 0, count))});
}

template <bool kToLast>
Transpose reorder(const Call& call) {
    return {call.input(0), channelOrder(call.input(0), kToLast)};
}

std::string describeReordering() {
    return Text::tr("Converts between memory layouts.");
}

Fact unpackedPixels(const Call& call) {
    return tensorFact(kFloat32, withSize(resultOf(reorder<false>(call)).asShape(), 1, 3));
}

Fact packedPixels(const Call& call) {
    return tensorFact(dtypeNamed("uint8"), withSize(resultOf(reorder<true>(call)).asShape(), -1, 4));
}

/// How many boxes survive depends on the picture.
Fact proposals(const Call& call) {
    const Fact anchors = call.input(3);
    return call.results(
        {tensorFact(kFloat32, Sizes{{}, sizeAt(anchors.asShape(), 1) + 1}), tensorFact(kFloat32, Sizes(1))});
}

Fact movedBoxes(const Call& call) {
    return call.results({tensorFact(call.input(1).dtype, call.input(1).shape)});
}

Fact bestBoxes(const Call& call) {
    const Fact perBox = tensorFact(kFloat32, Sizes(1));
    return call.results({perBox, tensorFact(kFloat32, Sizes{{}, call.flag("rotated") ? 5 : 4}), perBox});
}

} // namespace
} // namespace images

bool hasChannelsLast(const shapes::Call& call) {
    return call.text("order", call.op().name.starts_with("Int8") ? "NHWC" : "NCHW") == "NHWC";
}

ops::OperatorRows imageRules() {
    using namespace images;
    return {
        {"Conv Conv1D Conv2D Conv3D", inferredAs<convolution>()},
        {"ConvRelu", inferredAs<convolution>().asFused()},
        {"ConvTranspose", inferredAs<transposedConvolution>()},
        {"MaxPool MaxPool1D MaxPool2D MaxPool3D", inferredAs<pooling>(Function::Maximum)},
        {"MaxPoolRelu", inferredAs<pooling>(Function::Maximum).asFused()},
        {"AveragePool AveragePool1D AveragePool2D AveragePool3D", inferredAs<pooling>(Function::Mean)},
        {"AveragePoolRelu", inferredAs<pooling>(Function::Mean).asFused()},
        {"LpPool", inferredAs<pooling>()},
        {"PadImage", inferredAs<padImage>()},
        {"ResizeNearest", inferredAs<resize<Resize::Mode::Nearest>>()},
        {"UpsampleBilinear", inferredAs<resize<Resize::Mode::Linear>>()},
        OperatorRow("NCHW2NHWC", inferredAs<reorder<true>>()).withHelp(describeReordering),
        OperatorRow("NHWC2NCHW", inferredAs<reorder<false>>()).withHelp(describeReordering),
        {"RoIAlign RoIAlignRotated RoIPool", {.shape = regions, .category = Category::Pooling}},
        {"PackedInt8BGRANHWCToNCHWCStylizerPreprocess", {unpackedPixels}},
        {"BRGNCHWCToPackedInt8BGRAStylizerDeprocess", {packedPixels}},
        {"GenerateProposals", {.shape = proposals, .category = Category::Tensor}},
        {"BBoxTransform", {.shape = movedBoxes, .category = Category::Tensor}},
        {"BoxWithNMSLimit", {.shape = bestBoxes, .category = Category::Tensor}},
    };
}

} // namespace netlens::caffe2
