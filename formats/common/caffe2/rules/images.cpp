#include "core/analysis/shapes/geometry.h"
#include "formats/common/caffe2/rules/rules.h"

namespace netlens::caffe2 {
namespace images {
namespace {

using namespace shapes;

/// The values of the argument `legacy_pad`.
enum LegacyPad : std::int64_t { Explicit, Valid, Same, CaffePooling };

bool channelsLast(const Call& call) {
    return call.text("order", call.op().name.starts_with("Int8") ? "NHWC" : "NCHW") == "NHWC";
}

/// A batch of images or of filters, whichever order it is stored in.
struct Images {
    Int count;
    Int channels;
    Sizes size;
};

Images imagesOf(const Sizes& shape, bool last) {
    return {sizeAt(shape, 0), sizeAt(shape, last ? -1 : 1), last ? sizesBetween(shape, 1, -1) : sizesFrom(shape, 2)};
}

Images imageInput(const Call& call, std::size_t index = 0) {
    return imagesOf(call.input(index).asShape(), channelsLast(call));
}

Sizes shapeOfImages(const Images& images, bool last) {
    return withAxis(joined({images.count}, images.size), last ? -1 : 1, images.channels);
}

Fact imageResult(const Call& call, const Images& images) {
    return call.results({tensorFact(call.input(0).dtype, shapeOfImages(images, channelsLast(call)))});
}

/// A setting comes as "stride", "strides", or "stride_h" and "stride_w".
Int setting(const Call& call, const std::string& name, std::size_t axis, Int fallback) {
    if (call.has(name)) return call.number(name);
    if (call.has(name + "s")) return call.ints(name + "s").at(axis);
    return call.number(name + (axis == 0 ? "_h" : "_w"), fallback);
}

Int padding(const Call& call, std::size_t axis, bool atEnd) {
    if (call.has("pad")) return call.number("pad");
    if (const Sizes pads = call.ints("pads"); !pads.empty()) return pads.at(axis + (atEnd ? pads.size() / 2 : 0));
    return call.number(axis == 0 ? (atEnd ? "pad_b" : "pad_t") : (atEnd ? "pad_r" : "pad_l"), 0);
}

Window windowOf(const Call& call, std::size_t axis, Int kernel) {
    return {kernel, setting(call, "stride", axis, 1), padding(call, axis, false) + padding(call, axis, true),
            setting(call, "dilation", axis, 1)};
}

Int placesAlong(const Call& call, std::size_t axis, const Int& size, Int kernel) {
    Window window = windowOf(call, axis, kernel);
    const std::int64_t legacy = call.integer("legacy_pad", Explicit);
    if (legacy == Same) return ceilDivide(size, window.stride);
    if (legacy != CaffePooling) return window.places(size);
    const Int leading = padding(call, axis, false);
    window.padding = leading * 2;
    const Int count = window.places(size, true);
    const bool startsOutside = leading.value() > 0 && ((count - 1) * window.stride).value() >= (size + leading).value();
    return startsOutside ? count - 1 : count;
}

Fact convolution(const Call& call) {
    Images images = imageInput(call);
    const Images filter = imageInput(call, 1);
    requireEqual(images.channels, filter.channels * call.number("group", 1));
    require(images.size.size() == filter.size.size());
    for (std::size_t axis = 0; axis < images.size.size(); ++axis) {
        images.size[axis] = placesAlong(call, axis, images.size[axis], filter.size[axis]);
    }
    return imageResult(call, {images.count, filter.count, images.size});
}

Int convolutionFlops(const Call& call) {
    return productFlops(call.outputShape(), product(sizesFrom(call.input(1).asShape(), 1)));
}

Fact transposedConvolution(const Call& call) {
    Images images = imageInput(call);
    const Images filter = imageInput(call, 1);
    requireEqual(images.channels, filter.count);
    for (std::size_t axis = 0; axis < images.size.size(); ++axis) {
        const Window window = windowOf(call, axis, filter.size.at(axis));
        images.size[axis] = window.spread(images.size[axis]) + setting(call, "adj", axis, 0);
    }
    return imageResult(call, {images.count, filter.channels * call.number("group", 1), images.size});
}

Int transposedConvolutionFlops(const Call& call) {
    return productFlops(call.input(0).asShape(), product(sizesFrom(call.input(1).asShape(), 1)));
}

Fact pooling(const Call& call) {
    Images images = imageInput(call);
    for (std::size_t axis = 0; axis < images.size.size(); ++axis) {
        Int& size = images.size[axis];
        size = call.flag("global_pooling") ? 1 : placesAlong(call, axis, size, setting(call, "kernel", axis, {}));
    }
    return imageResult(call, images);
}

Fact padded(const Call& call) {
    Images images = imageInput(call);
    for (std::size_t axis = 0; axis < images.size.size(); ++axis) {
        images.size[axis] = images.size[axis] + windowOf(call, axis, 1).padding;
    }
    return imageResult(call, images);
}

Fact resized(const Call& call) {
    Images images = imageInput(call);
    const auto scaled = [&](std::size_t axis, std::string_view name) {
        // The scales may be a second input instead.
        if (!call.input(1).isNone() || call.has("output_size") || !images.size.at(axis).known()) return Int();
        const float scale = call.has(name) ? static_cast<float>(call.arg(name).asReal()) : 1;
        return truncated(static_cast<float>(images.size[axis].value()) * scale);
    };
    images.size = {scaled(0, "height_scale"), scaled(1, "width_scale")};
    return imageResult(call, images);
}

Fact regions(const Call& call) {
    const Fact boxes = call.input(1);
    return imageResult(call, {boxes.shape ? sizeAt(*boxes.shape, 0) : Int(),
                              imageInput(call).channels,
                              {call.number("pooled_h", 1), call.number("pooled_w", 1)}});
}

template <bool ToLast>
Fact reordered(const Call& call) {
    return tensorFact(call.input(0).dtype, shapeOfImages(imagesOf(call.input(0).asShape(), !ToLast), ToLast));
}

Fact unpackedPixels(const Call& call) {
    return tensorFact(dtypeNamed("float32"), withSize(reordered<false>(call).asShape(), 1, 3));
}

Fact packedPixels(const Call& call) {
    return tensorFact(dtypeNamed("uint8"), withSize(reordered<true>(call).asShape(), -1, 4));
}

/// How many boxes survive depends on the picture.
Fact proposals(const Call& call) {
    const Fact anchors = call.input(3);
    const DType dtype = dtypeNamed("float32");
    return call.results({tensorFact(dtype, Sizes{{}, sizeAt(anchors.asShape(), 1) + 1}), tensorFact(dtype, Sizes(1))});
}

Fact movedBoxes(const Call& call) {
    return call.results({tensorFact(call.input(1).dtype, call.input(1).shape)});
}

Fact bestBoxes(const Call& call) {
    const DType dtype = dtypeNamed("float32");
    const Fact perBox = tensorFact(dtype, Sizes(1));
    return call.results({perBox, tensorFact(dtype, Sizes{{}, call.flag("rotated") ? 5 : 4}), perBox});
}

} // namespace
} // namespace images

shapes::RuleRows imageRules() {
    using namespace images;
    return {
        {"Conv Conv1D Conv2D Conv3D ConvRelu", {convolution, convolutionFlops}},
        {"ConvTranspose", {transposedConvolution, transposedConvolutionFlops}},
        {"MaxPool MaxPool1D MaxPool2D MaxPool3D MaxPoolRelu AveragePool AveragePool1D AveragePool2D AveragePool3D "
         "AveragePoolRelu LpPool",
         {pooling}},
        {"PadImage", {padded}},
        {"ResizeNearest UpsampleBilinear", {resized}},
        {"RoIAlign RoIAlignRotated RoIPool", {regions}},
        {"NCHW2NHWC", {reordered<true>}},
        {"NHWC2NCHW", {reordered<false>}},
        {"PackedInt8BGRANHWCToNCHWCStylizerPreprocess", {unpackedPixels}},
        {"BRGNCHWCToPackedInt8BGRAStylizerDeprocess", {packedPixels}},
        {"GenerateProposals", {proposals}},
        {"BBoxTransform", {movedBoxes}},
        {"BoxWithNMSLimit", {bestBoxes}},
    };
}

} // namespace netlens::caffe2
