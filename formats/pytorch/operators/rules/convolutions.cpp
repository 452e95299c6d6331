#include "formats/pytorch/operators/rules/common.h"

#include <algorithm>

// Operators that slide a window over an image, or resample it.
namespace netlens::torch::rules {
namespace {

/// The 2 of "max_pool2d".
std::int64_t axesInName(const Call& call) {
    const std::string_view name = call.op().name;
    return name.at(name.find_first_of("123")) - '0';
}

Windows windowsOf(const Call& call, const Sizes& kernel, const Sizes& defaultStride) {
    const Sizes stride = perAxis(call, "stride", kernel.size(), defaultStride);
    const Sizes dilation = perAxis(call, "dilation", kernel.size(), {1});
    const Str paddingWord = call.arg("padding").text;
    const Sizes padding = paddingWord.empty() ? perAxis(call, "padding", kernel.size(), {0}) : Sizes(kernel.size(), 0);
    using enum Window::Rounding;
    const Window::Rounding rounding = paddingWord == "same" ? Same : call.flag("ceil_mode") ? UpInside : Down;
    Windows windows;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        windows.push_back({kernel[axis], stride[axis], padding[axis], padding[axis], dilation[axis], 0, rounding});
    }
    return windows;
}

Convolution convolution(const Call& call) {
    Convolution op{self(call), call.arg("weight"), call.arg("bias"), call.number("groups", 1)};
    op.transposed = call.flag("transposed", call.op().name.find("transpose") != std::string_view::npos);
    op.windows = ifKnown([&] {
        const Sizes kernel = sizesFrom(op.filter.asShape(), 2);
        Windows windows = windowsOf(call, kernel, {1});
        const Sizes extra = op.transposed ? perAxis(call, "output_padding", kernel.size(), {0}) : Sizes();
        for (std::size_t axis = 0; axis < extra.size(); ++axis) windows[axis].outputPadding = extra[axis];
        return windows;
    });
    return op;
}

/// Packing gives a one-dimensional filter and its settings a height of 1.
Convolution packedConvolution1d(const Call& call) {
    Convolution op = convolution(call);
    if (op.filter.asShape().size() == 4) op.filter.shape = withoutAxis(op.filter.asShape(), -2);
    op.windows = ifKnown([&] {
        Sizes kernel(std::max<std::size_t>(call.ints("stride").size(), 1), 1);
        kernel.back() = sizeAt(op.filter.asShape(), -1);
        Window window = windowsOf(call, kernel, {1}).back();
        if (op.transposed) window.outputPadding = perAxis(call, "output_padding", kernel.size(), {0}).back();
        return Windows{window};
    });
    return op;
}

Pooling pooling(const Call& call) {
    const Sizes kernel = perAxis(call, "kernel_size", axesInName(call));
    return {.function = functionOf(call),
            .input = self(call),
            .windows = windowsOf(call, kernel, kernel),
            .withIndices = call.op().name.ends_with("with_indices"),
            .countsPadding = call.flag("count_include_pad", true)};
}

Pooling adaptivePooling(const Call& call) {
    return {.function = functionOf(call),
            .input = self(call),
            .outputSize = perAxis(call, "output_size", axesInName(call)),
            .withIndices = functionOf(call) == Function::Maximum};
}

Fact unpooled(const Call& call) {
    return resultOf(adaptivePooling(call));
}

/// The text that names the kind of interpolation: the argument `mode`, or else the operator's own name.
std::string_view interpolationName(const Call& call) {
    return call.has("mode") ? call.arg("mode").text : call.op().name;
}

Resize::Mode interpolationOf(const Call& call) {
    using enum Resize::Mode;
    const std::string_view mode = interpolationName(call);
    if (matchesAnyWord("*nearest*", mode)) return Nearest;
    return matchesAnyWord("*linear*", mode) ? Linear : matchesAnyWord("*cubic*", mode) ? Cubic : Other;
}

Resize::Grid gridOf(const Call& call) {
    using enum Resize::Grid;
    const std::string_view mode = interpolationName(call);
    if (mode.ends_with("_aa")) return Other;
    if (interpolationOf(call) == Resize::Mode::Nearest) return matchesAnyWord("*exact*", mode) ? HalfPixel : Asymmetric;
    return ifKnown([&] { return call.flag("align_corners") ? AlignedCorners : HalfPixel; }).value_or(Other);
}

Resize resize(const Call& call) {
    Resize op{.input = self(call), .mode = interpolationOf(call), .grid = gridOf(call)};
    const std::size_t axes = sizesFrom(op.input.asShape(), 2).size();
    if (const std::string_view size = firstNamed(call, {"output_size", "size", "scale_factor", "scale_factors"});
        !size.starts_with("scale") && call.given(size)) {
        op.outputSize = perAxis(call, size, axes);
        return op;
    }
    const Fact factors = call.arg(firstNamed(call, {"scale_factors", "scale_factor"}));
    for (std::size_t axis = 0; axis < axes; ++axis) {
        op.scales.push_back((factors.isList() ? factors.asItems().at(axis) : factors).asReal());
    }
    return op;
}

Fact gridSample(const Call& call) {
    return likeSelf(call, joined(sizesBetween(self(call).asShape(), 0, 2), sizesBetween(call.shape("grid"), 1, -1)));
}

Fact imageToColumns(const Call& call) {
    const Sizes shape = self(call).asShape();
    const Sizes kernel = perAxis(call, "kernel_size", 2);
    const Fact windows = resultOf(Pooling{.input = self(call), .windows = windowsOf(call, kernel, {1})});
    const Sizes columns{sizeAt(shape, -3) * product(kernel), product(sizesFrom(windows.asShape(), -2))};
    return likeSelf(call, joined(sizesBetween(shape, 0, -3), columns));
}

Fact columnsToImage(const Call& call) {
    const Sizes shape = self(call).asShape();
    const Int channels = floorDivide(sizeAt(shape, -2), product(perAxis(call, "kernel_size", 2)));
    return likeSelf(call, joined(joined(sizesBetween(shape, 0, -2), {channels}), perAxis(call, "output_size", 2)));
}

Fact regionsOfInterest(const Call& call) {
    return likeSelf(call, Sizes{sizeAt(call.shape("rois"), 0), sizeAt(self(call).asShape(), 1),
                                call.number("pooled_height"), call.number("pooled_width")});
}

} // namespace

OperatorRows convolutionRules() {
    using enum Function;
    return {
        {"conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d convolution _convolution "
         "_convolution_mode cudnn_convolution mkldnn_convolution convolution_overrideable prim::mkldnn_convolution",
         inferredAs<convolution>()},
        {"et_vk::conv_with_clamp prepacked::conv2d_clamp_run prepacked::conv2d_transpose_clamp_run quantized::conv2d "
         "quantized::conv2d_relu quantized::conv2d_dynamic quantized::conv2d_add quantized::conv2d_add_relu "
         "quantized::conv3d quantized::conv3d_relu quantized::conv3d_dynamic quantized::conv_transpose2d "
         "quantized::conv_transpose3d quantized::conv_transpose2d_dynamic quantized::conv_transpose3d_dynamic "
         "_quantized::conv2d _quantized::conv2d_relu _quantized::conv3d _quantized::conv3d_relu "
         "_quantized::conv_transpose2d",
         inferredAs<convolution>().asFused().withFusions(fusionsInName)},
        {"quantized::conv1d quantized::conv1d_relu quantized::conv1d_dynamic quantized::conv_transpose1d "
         "quantized::conv_transpose1d_dynamic _quantized::conv_transpose1d",
         inferredAs<packedConvolution1d>().asFused().withFusions(fusionsInName)},
        {"max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices max_pool3d_with_indices "
         "quantized_max_pool1d quantized_max_pool2d quantized_max_pool3d quantized::max_pool1d quantized::max_pool2d "
         "mkldnn_max_pool2d mkldnn_max_pool3d",
         inferredAs<pooling>(Maximum)},
        {"avg_pool1d avg_pool2d avg_pool3d", inferredAs<pooling>(Mean)},
        {"adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d _adaptive_avg_pool3d "
         "mkldnn_adaptive_avg_pool2d",
         inferredAs<adaptivePooling>(Mean)},
        {"adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d", inferredAs<adaptivePooling>(Maximum)},
        {"max_unpool2d max_unpool3d", {unpooled}},
        {"upsample_nearest1d upsample_nearest2d upsample_nearest3d _upsample_nearest_exact1d _upsample_nearest_exact2d "
         "_upsample_nearest_exact3d upsample_linear1d upsample_bilinear2d _upsample_bilinear2d_aa upsample_bicubic2d "
         "_upsample_bicubic2d_aa upsample_trilinear3d __interpolate __upsample __upsample_nearest __upsample_bilinear",
         inferredAs<resize>()},
        {"grid_sampler grid_sampler_2d grid_sampler_3d", {gridSample}},
        {"im2col", {imageToColumns}},
        {"col2im", {columnsToImage}},
        {"torchvision::roi_align", {regionsOfInterest}},
    };
}

} // namespace netlens::torch::rules
