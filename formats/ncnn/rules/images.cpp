#include "formats/ncnn/rules/rules.h"

#include <array>

namespace netlens::ncnn {
namespace image_rules {
namespace {

using namespace layers;

/// The endings of the parameters for one axis of an image, as in "kernel_h", "pad_top" and "pad_bottom".
struct AxisNames {
    std::string_view size;
    std::string_view before;
    std::string_view after;
};

std::span<const AxisNames> imageAxes(const Call& call) {
    static constexpr std::array<AxisNames, 3> kAxes{
        {{"d", "front", "behind"}, {"h", "top", "bottom"}, {"w", "left", "right"}}};
    return std::span(kAxes).last(call.op().name.ends_with("1D") ? 1 : call.op().name.ends_with("3D") ? 3 : 2);
}

/// A parameter such as "kernel_h". If the layer leaves it out, it is that of the width.
Int setting(const Call& call, std::string_view name, const AxisNames& axis, const Int& fallback) {
    return call.number(fmt::format("{}_{}", name, axis.size), call.number(fmt::format("{}_w", name), fallback));
}

Windows windowsOf(const Call& call) {
    constexpr std::int64_t kMoreBefore = -234;
    const Int left = call.number("pad_left", 0);
    Windows windows;
    for (const AxisNames& axis : imageAxes(call)) {
        const Int before = call.number(fmt::format("pad_{}", axis.before), left);
        Window window{.kernel = setting(call, "kernel", axis, 0),
                      .stride = setting(call, "stride", axis, 1),
                      .padBefore = before,
                      .padAfter = call.number(fmt::format("pad_{}", axis.after), before),
                      .dilation = setting(call, "dilation", axis, 1),
                      .outputPadding =
                          call.number(fmt::format("output_pad_{}", axis.after), call.number("output_pad_right", 0))};
        if (left.is(kAutomatic) || left.is(kMoreBefore)) {
            window.padBefore = window.padAfter = 0;
            window.rounding = Window::Rounding::Same;
            window.padsMoreBefore = left.is(kMoreBefore);
        }
        windows.push_back(window);
    }
    return windows;
}

Convolution convolution(const Call& call) {
    return {operand(call, 0), call.arg("weight"), call.arg("bias"), call.number("group", 1), windowsOf(call)};
}

/// Its filter is stored as [groups, outputs of a group, inputs of a group, kernel...].
Convolution deconvolution(const Call& call) {
    Convolution op = convolution(call);
    op.transposed = true;
    const Sizes stored = op.filter.asShape();
    const Int outputs = floorDivide(stored.at(0), op.groups);
    if (op.groups.is(1)) {
        op.filter = withAxesInOrder(op.filter, joined({1, 0}, sizesFrom(allAxes(stored.size()), 2)));
    } else if (!outputs.is(1) && !stored.at(1).is(1)) {
        // No permutation of the stored axes gives the operation's filter, so it is not tied to the stored value.
        op.filter.source = kNone;
    }
    op.filter.shape = joined({stored.at(1) * op.groups, outputs}, sizesFrom(stored, 2));
    return op;
}

Fact deconvolutionResult(const Call& call) {
    const Convolution op = deconvolution(call);
    if (call.integer("output_w", 0) <= 0) return resultOf(op);
    Sizes shape{op.filter.asShape()[1] * op.groups};
    for (const AxisNames& axis : imageAxes(call)) shape.push_back(setting(call, "output", axis, 0));
    return resultIn(call, std::move(shape));
}

Pooling pooling(const Call& call) {
    enum PadMode { Full, Valid, SameUpper, SameLower };
    Pooling op{.function = functionOf(call),
               .input = operand(call, 0),
               .countsPadding = call.flag("avgpool_count_include_pad")};
    if (call.flag("global_pooling") || call.flag("adaptive_pooling")) {
        const auto axes = imageAxes(call);
        for (const AxisNames& axis : axes) {
            const Int size = call.flag("global_pooling") ? 1 : setting(call, "out", axis, 0);
            op.outputSize.push_back(size.is(kAutomatic) ? sizeAt(op.input.asShape(), &axis - axes.data() + 1) : size);
        }
        return op;
    }
    const std::int64_t mode = call.integer("pad_mode", Full);
    op.windows = windowsOf(call);
    for (Window& window : op.windows) {
        window.rounding = mode == Full    ? Window::Rounding::Up
                          : mode == Valid ? Window::Rounding::Down
                                          : Window::Rounding::Same;
        window.padsMoreBefore = mode == SameLower;
    }
    return op;
}

Fact poolingResult(const Call& call) {
    if (call.flag("global_pooling")) return resultIn(call, {sizeAt(operand(call, 0).asShape(), 0)});
    return resultOf(pooling(call));
}

Resize interp(const Call& call) {
    using enum Resize::Mode;
    if (call.has("size_expr")) throw NotCovered();
    const std::int64_t type = call.integer("resize_type", 0);
    Resize op{.input = operand(call, 0), .mode = type == 1 ? Nearest : type == 2 ? Linear : type == 3 ? Cubic : Other};
    op.grid = type == 1                   ? Resize::Grid::Asymmetric
              : call.flag("align_corner") ? Resize::Grid::AlignedCorners
                                          : Resize::Grid::HalfPixel;
    // A vector is an image of one pixel, and a matrix has only its width changed.
    if (op.input.asShape().size() == 1) op.input = perChannel(op.input, 2);
    const Sizes size{call.number("output_height", 0), call.number("output_width", 0)};
    const std::vector scales{call.arg("height_scale", intFact(1)).asReal(),
                             call.arg("width_scale", intFact(1)).asReal()};
    const std::int64_t axes = op.input.asShape().size() == 2 ? 1 : 2;
    if (!call.input(1).isNone()) {
        op.outputSize = sizesFrom(operand(call, 1).asShape(), -axes);
    } else if (size.back().is(0)) {
        op.scales.assign(scales.end() - axes, scales.end());
    } else {
        op.outputSize = sizesFrom(size, -axes);
    }
    return op;
}

BlockShuffle blockShuffle(const Call& call) {
    const bool toImage = call.op().name == "PixelShuffle";
    return {operand(call, 0), call.number(toImage ? "upscale_factor" : "stride", 1), toImage, call.flag("mode")};
}

/// Without an image or its size, the boxes are made as in MXNet, which gives no variances.
Fact priorBoxes(const Call& call) {
    const std::int64_t sizes = std::ssize(numbersIn(call, "min_sizes"));
    const std::int64_t larger = std::ssize(numbersIn(call, "max_sizes"));
    const std::int64_t ratios = std::ssize(numbersIn(call, "aspect_ratios"));
    if (call.input(1).isNone() && larger == 0 && call.number("image_width", 0).is(kAutomatic) &&
        call.number("image_height", 0).is(kAutomatic))
        return tensorFact(kFloat32, Sizes{priorBoxLength(call, sizes - 1 + ratios)});
    const std::int64_t boxes = sizes * (1 + ratios * (call.flag("flip", true) ? 2 : 1)) + larger;
    return tensorFact(kFloat32, Sizes{2, priorBoxLength(call, boxes)});
}

/// Each row has a class, a score and a box.
Fact detections(const Call& /*call*/) {
    return tensorFact(kFloat32, Sizes{{}, 6});
}

} // namespace
} // namespace image_rules

ops::OperatorRows imageRows() {
    using namespace image_rules;
    using enum Function;
    const auto pool = [](Function function) { return describedAs<pooling>(function).withShape(poolingResult); };
    return {
        {"Convolution*", inferredAs<convolution>().withFusions(fusedActivation)},
        {"Deconvolution*", inferredAs<deconvolution>().withShape(deconvolutionResult).withFusions(fusedActivation)},
        {"DeformableConv2D", Category::Layer},
        {"*.MaxPool", pool(Maximum)},
        {"*.AvgPool", pool(Mean)},
        {"Interp", inferredAs<interp>()},
        {"SPP StatisticsPooling PSROIPooling", Category::Pooling},
        {"PixelShuffle Reorg", shufflingBlocks<blockShuffle>()},
        {"PriorBox", shapedBy(priorBoxes, Category::Tensor)},
        {"*DetectionOutput", shapedBy(detections, Category::Tensor)},
    };
}

} // namespace netlens::ncnn
