#include "formats/common/torch/rules/common.h"

#include <cmath>

// Operators that slide a window over an image, or resample it.
namespace netlens::torch::rules {
namespace {

/// The 2 of "max_pool2d".
std::int64_t axesInName(const Call& call) {
    const std::string_view name = call.op().name;
    return name.at(name.find_first_of("123")) - '0';
}

std::vector<Window> windowsOf(const Call& call, const Sizes& kernel, const Sizes& defaultStride) {
    const Sizes stride = perAxis(call, "stride", kernel.size(), defaultStride);
    const Sizes dilation = perAxis(call, "dilation", kernel.size(), {1});
    const Str paddingWord = call.arg("padding").text;
    const Sizes padding = paddingWord.empty() ? perAxis(call, "padding", kernel.size(), {0}) : Sizes(kernel.size(), 0);
    std::vector<Window> windows;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis) {
        const Int both = paddingWord == "same" ? dilation[axis] * (kernel[axis] - 1) : padding[axis] * 2;
        windows.push_back({kernel[axis], stride[axis], both, dilation[axis]});
    }
    return windows;
}

bool isTransposed(const Call& call) {
    return call.flag("transposed", call.op().name.find("transpose") != std::string_view::npos);
}

Sizes convolved(const Call& call, const Sizes& input, const Sizes& filter) {
    const Sizes kernel = sizesFrom(filter, 2);
    const std::int64_t axes = std::ssize(kernel);
    require(input.size() == filter.size() || input.size() + 1 == filter.size());
    const bool transposed = isTransposed(call);
    const Int grouped = filter[1] * call.number("groups", 1);
    requireEqual(sizeAt(input, -axes - 1), transposed ? filter[0] : grouped);

    Sizes shape = joined(sizesBetween(input, 0, -axes - 1), {transposed ? grouped : filter[0]});
    const std::vector<Window> windows = windowsOf(call, kernel, {1});
    const Sizes extra = transposed ? perAxis(call, "output_padding", kernel.size(), {0}) : Sizes();
    for (std::int64_t axis = 0; axis < axes; ++axis) {
        const Int& size = sizeAt(input, axis - axes);
        shape.push_back(transposed ? windows[axis].spread(size) + extra[axis] : windows[axis].places(size));
        require(!shape.back().is(0));
    }
    return shape;
}

Fact convolution(const Call& call) {
    return likeSelf(call, convolved(call, self(call).asShape(), call.shape("weight")));
}

/// Packing gives a one-dimensional filter and its settings a height of 1.
Fact packedConvolution1d(const Call& call) {
    const Sizes filter = call.shape("weight");
    if (call.ints("stride").size() != 2) return convolution(call);
    const Sizes image = withAxis(self(call).asShape(), -2, 1);
    return likeSelf(call,
                    withoutAxis(convolved(call, image, filter.size() == 3 ? withAxis(filter, -2, 1) : filter), -2));
}

Int convolutionFlops(const Call& call) {
    return productFlops(isTransposed(call) ? self(call).asShape() : call.outputShape(),
                        product(sizesFrom(call.shape("weight"), 1)));
}

/// Pooling's result, and beside it the places of the maxima for the operators that give those.
Fact pooled(const Call& call, const Sizes& image) {
    const Sizes shape = joined(sizesBetween(self(call).asShape(), 0, -std::ssize(image)), image);
    const std::string_view name = call.op().name;
    const bool withPlaces = name.ends_with("with_indices") || name.find("adaptive_max") != std::string_view::npos;
    return withPlaces ? listFact({likeSelf(call, shape), tensorFact(kInt64, shape)}) : likeSelf(call, shape);
}

Sizes windowPlaces(const Call& call, const Sizes& kernel, const Sizes& defaultStride) {
    const Sizes sizes = sizesFrom(self(call).asShape(), -std::ssize(kernel));
    const bool roundUp = call.flag("ceil_mode");
    Sizes image;
    for (const Window& window : windowsOf(call, kernel, defaultStride)) {
        const Int& size = sizes[image.size()];
        Int count = window.places(size, roundUp);
        if (roundUp) {
            // The last window must start inside the image or its leading padding.
            const Int room = size + floorDivide(window.padding, 2) - (count - 1) * window.stride;
            count = !room.known() ? Int() : room.value() <= 0 ? count - 1 : count;
        }
        require(!count.is(0));
        image.push_back(count);
    }
    return image;
}

Fact pooling(const Call& call) {
    const Sizes kernel = perAxis(call, "kernel_size", axesInName(call));
    return pooled(call, windowPlaces(call, kernel, kernel));
}

Fact toOutputSize(const Call& call) {
    return pooled(call, perAxis(call, "output_size", axesInName(call)));
}

Fact resampled(const Call& call) {
    const Sizes shape = self(call).asShape();
    Sizes image = sizesFrom(shape, 2);
    if (const std::string_view size = firstNamed(call, {"output_size", "size", "scale_factor", "scale_factors"});
        !size.starts_with("scale") && call.given(size)) {
        return pooled(call, perAxis(call, size, image.size()));
    }
    const Fact factors = call.arg(firstNamed(call, {"scale_factors", "scale_factor"}));
    for (std::size_t axis = 0; axis < image.size(); ++axis) {
        const double factor = (factors.isList() ? factors.asItems().at(axis) : factors).asReal();
        image[axis] =
            image[axis].known() ? truncated(std::floor(static_cast<double>(image[axis].value()) * factor)) : Int();
    }
    return pooled(call, image);
}

Fact gridSample(const Call& call) {
    return likeSelf(call, joined(sizesBetween(self(call).asShape(), 0, 2), sizesBetween(call.shape("grid"), 1, -1)));
}

Fact imageToColumns(const Call& call) {
    const Sizes shape = self(call).asShape();
    const Sizes kernel = perAxis(call, "kernel_size", 2);
    const Sizes columns{sizeAt(shape, -3) * product(kernel), product(windowPlaces(call, kernel, {1}))};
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

RuleRows convolutionRules() {
    return {
        {"conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d convolution _convolution "
         "_convolution_mode cudnn_convolution mkldnn_convolution et_vk::conv_with_clamp quantized::conv2d "
         "quantized::conv2d_relu quantized::conv2d_dynamic quantized::conv3d quantized::conv3d_relu "
         "quantized::conv_transpose2d quantized::conv_transpose3d prepacked::conv2d_clamp_run "
         "prepacked::conv2d_transpose_clamp_run quantized::conv2d_add quantized::conv2d_add_relu "
         "quantized::conv3d_dynamic quantized::conv_transpose2d_dynamic quantized::conv_transpose3d_dynamic "
         "_quantized::conv2d _quantized::conv2d_relu _quantized::conv3d _quantized::conv3d_relu "
         "_quantized::conv_transpose2d convolution_overrideable prim::mkldnn_convolution",
         {convolution, convolutionFlops}},
        {"quantized::conv1d quantized::conv1d_relu quantized::conv1d_dynamic quantized::conv_transpose1d "
         "quantized::conv_transpose1d_dynamic _quantized::conv_transpose1d",
         {packedConvolution1d, convolutionFlops}},
        {"max_pool1d max_pool2d max_pool3d max_pool1d_with_indices max_pool2d_with_indices max_pool3d_with_indices "
         "avg_pool1d avg_pool2d avg_pool3d quantized_max_pool1d quantized_max_pool2d quantized::max_pool1d "
         "quantized::max_pool2d quantized_max_pool3d mkldnn_max_pool2d mkldnn_max_pool3d",
         {pooling}},
        {"adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d _adaptive_avg_pool2d _adaptive_avg_pool3d "
         "adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d max_unpool2d max_unpool3d "
         "mkldnn_adaptive_avg_pool2d",
         {toOutputSize}},
        {"upsample_nearest1d upsample_nearest2d upsample_nearest3d _upsample_nearest_exact1d _upsample_nearest_exact2d "
         "_upsample_nearest_exact3d upsample_linear1d upsample_bilinear2d _upsample_bilinear2d_aa upsample_bicubic2d "
         "_upsample_bicubic2d_aa upsample_trilinear3d __interpolate __upsample __upsample_nearest __upsample_bilinear",
         {resampled}},
        {"grid_sampler grid_sampler_2d grid_sampler_3d", {gridSample}},
        {"im2col", {imageToColumns}},
        {"col2im", {columnsToImage}},
        {"torchvision::roi_align", {regionsOfInterest}},
    };
}

} // namespace netlens::torch::rules
