#include "formats/common/rules/tensors.h"
#include "formats/onnx/rules/common.h"

#include <algorithm>
#include <cmath>

// Pooling, resampling, and moving blocks of an image.
namespace netlens::onnx::rules {
namespace {

Pooling channelsLastPooling(const Call& call) {
    Pooling op = windowedPooling(call);
    op.channelsLast = true;
    return op;
}

Fact maxUnpool(const Call& call) {
    if (const Sizes wanted = integerArgument(call, "output_shape", 2); !wanted.empty())
        return withShapeOf(call, wanted);
    const Windows windows = windowsOf(call, call.ints("kernel_shape"));
    Sizes shape = operandOfRank(call, 0, windows.size() + 2).asShape();
    for (std::size_t axis = 0; axis < windows.size(); ++axis)
        shape[axis + 2] = windows[axis].transposedSize(shape[axis + 2]);
    return withShapeOf(call, std::move(shape));
}

Fact regionPooling(const Call& call) {
    const Sizes pooled = call.ints("pooled_shape", {call.number("output_height", 1), call.number("output_width", 1)});
    return withShapeOf(
        call, joined({operandOfRank(call, 1, 2).asShape()[0], operandOfRank(call, 0, 4).asShape()[1]}, pooled));
}

/// Runtimes multiply in single precision, in which ten times 0.7 is 7.
Int resizedBy(const Int& size, const Fact& scale) {
    if (!scale.real) return {};
    if (!size.known()) return scaledSize(size, *scale.real);
    return truncated(std::floor(static_cast<float>(size.value()) * static_cast<float>(*scale.real)));
}

/// Scales all sizes by one factor, so that none is larger than in `wanted`, or else none is smaller.
Sizes withAspectRatio(const Sizes& sizes, const Sizes& wanted, bool notLarger) {
    if (!std::ranges::all_of(joined(sizes, wanted), &Int::known)) return Sizes(sizes.size());
    std::vector<float> factors;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis)
        factors.push_back(static_cast<float>(wanted.at(axis).value()) / static_cast<float>(sizes[axis].value()));
    const float factor = notLarger ? std::ranges::min(factors) : std::ranges::max(factors);
    Sizes result;
    for (const Int& size : sizes) result.push_back(truncated(std::round(factor * static_cast<float>(size.value()))));
    return result;
}

Sizes resizedSizes(const Call& call, const Sizes& sizes, std::size_t scalesAt) {
    if (const Sizes wanted = integerArgument(call, "sizes", 3); !wanted.empty()) {
        const std::string_view policy = call.text("keep_aspect_ratio_policy", "stretch");
        return policy == "stretch" ? wanted : withAspectRatio(sizes, wanted, policy == "not_larger");
    }
    const Fact scales = attributeOrOperand(call, "scales", scalesAt);
    Sizes result(sizes.size());
    // The standard and the runtimes disagree on whether the cropped region counts.
    if (!scales.items || call.text("coordinate_transformation_mode") == "tf_crop_and_resize") return result;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis)
        result[axis] = resizedBy(sizes[axis], scales.items->at(axis));
    return result;
}

/// `isOld` is for operator sets before 11, which always sample asymmetrically and round down.
Resize::Grid gridOf(const Call& call, Resize::Mode mode, bool isOld) {
    using enum Resize::Grid;
    const std::string_view named = call.text("coordinate_transformation_mode", isOld ? "asymmetric" : "half_pixel");
    Resize::Grid grid = Other;
    if (named == "asymmetric") grid = Asymmetric;
    if (named == "align_corners") grid = AlignedCorners;
    if (named == "half_pixel" || named == "pytorch_half_pixel") grid = HalfPixel;
    if (mode != Resize::Mode::Nearest) return grid;
    const std::string_view rounding = call.text("nearest_mode", isOld ? "floor" : "round_prefer_floor");
    return rounding == (grid == Asymmetric ? "floor" : "round_prefer_ceil") ? grid : Other;
}

Resize::Mode resizeModeNamed(std::string_view name) {
    if (name == "nearest") return Resize::Mode::Nearest;
    if (name.ends_with("linear")) return Resize::Mode::Linear;
    return name == "cubic" ? Resize::Mode::Cubic : Resize::Mode::Other;
}

/// `kScales` is the position of the operand `scales`: 1 before operator set 11, and 2 since.
template <std::size_t kScales>
Resize resize(const Call& call) {
    Resize op{operand(call, 0), resizeModeNamed(call.text("mode", "nearest"))};
    op.grid = gridOf(call, op.mode, kScales == 1);
    const Sizes& shape = op.input.asShape();
    const Sizes axes = call.ints("axes", allAxes(shape.size()));
    Sizes sizes;
    for (const Int& axis : axes) sizes.push_back(sizeAt(shape, axis.value()));
    require(!sizes.empty());
    // A scale that gives no whole size places the samples otherwise than the ratio of the sizes would.
    const Fact scales = attributeOrOperand(call, "scales", kScales);
    for (std::size_t axis = 0; scales.items && axis < std::min(scales.items->size(), sizes.size()); ++axis) {
        const double exact =
            (*scales.items)[axis].real.value_or(1) * static_cast<double>(sizes[axis].known() ? sizes[axis].value() : 0);
        if (exact != std::floor(exact)) op.grid = Resize::Grid::Other;
    }
    sizes = resizedSizes(call, sizes, kScales);
    op.outputSize = shape;
    for (std::size_t index = 0; index < axes.size(); ++index)
        op.outputSize[axisOf(axes[index].value(), shape.size())] = sizes.at(index);
    // If the batch and the channels keep their sizes, the operation names only those of the image.
    if (shape.size() > 2 && op.outputSize[0] == shape[0] && op.outputSize[1] == shape[1] && shape[0] != Int() &&
        shape[1] != Int())
        op.outputSize = sizesFrom(op.outputSize, 2);
    return op;
}

Fact gridSample(const Call& call) {
    const Sizes grid = operandShape(call, 1);
    const Sizes image = operandOfRank(call, 0, grid.size()).asShape();
    return withShapeOf(call, joined({agreed(image.at(0), grid.at(0)), image.at(1)}, sizesBetween(grid, 1, -1)));
}

Fact affineGrid(const Call& call) {
    const Sizes image = integersOf(operand(call, 1));
    return withShapeOf(call, joined(withoutAxis(image, 1), {std::ssize(image) - 2}));
}

template <bool kToImage>
Fact blockShuffleResult(const Call& call) {
    return netlens::rules::shuffledBlocks({operandOfRank(call, 0, 4), call.number("blocksize"), kToImage});
}

BlockShuffle blockShuffle(const Call& call) {
    return {operand(call, 0), call.number("blocksize"), call.op().name == "DepthToSpace",
            call.text("mode", "DCR") == "DCR"};
}

Fact columnsToImage(const Call& call) {
    const Sizes columns = operandOfRank(call, 0, 3).asShape();
    const Int channels = floorDivide(columns[1], product(integersOf(operand(call, 2))));
    return withShapeOf(call, joined({columns[0], channels}, integersOf(operand(call, 1))));
}

Fact centerCropPad(const Call& call) {
    Sizes shape = operandShape(call, 0);
    const Sizes axes = call.ints("axes", allAxes(shape.size()));
    const Sizes sizes = integersOf(operand(call, 1));
    for (std::size_t index = 0; index < axes.size(); ++index)
        shape[axisOf(axes[index].value(), shape.size())] = sizes.at(index);
    return withShapeOf(call, std::move(shape));
}

Fact decodedImage(const Call& call) {
    return tensorFact(dtypeNamed("uint8"), Sizes{{}, {}, call.text("pixel_format") == "Grayscale" ? 1 : 3});
}

} // namespace

Pooling windowedPooling(const Call& call) {
    const Sizes kernel = call.arg("kernel_shape").asInts();
    return {.function = functionOf(call),
            .input = operandOfRank(call, 0, kernel.size() + 2),
            .windows = windowsOf(call, kernel),
            .channelsLast = call.flag("channels_last"),
            .withIndices = call.outputCount() == 2,
            .countsPadding = call.flag("count_include_pad")};
}

Pooling globalPooling(const Call& call) {
    return {functionOf(call),
            operand(call, 0),
            {},
            Sizes(sizesFrom(operandShape(call, 0), 2).size(), 1),
            call.flag("channels_last")};
}

OperatorRows imageRows() {
    using enum Function;
    return {
        {"MaxPool", inferredAs<windowedPooling>(Maximum)},
        {"com.microsoft::NhwcMaxPool", inferredAs<channelsLastPooling>(Maximum)},
        {"AveragePool", inferredAs<windowedPooling>(Mean)},
        {"LpPool", inferredAs<windowedPooling>()},
        {"GlobalMaxPool", inferredAs<globalPooling>(Maximum)},
        {"GlobalAveragePool", inferredAs<globalPooling>(Mean)},
        {"GlobalLpPool", inferredAs<globalPooling>()},
        {"MaxUnpool", {.shape = maxUnpool, .category = Category::Pooling}},
        {"RoiAlign MaxRoiPool", {.shape = regionPooling, .category = Category::Pooling}},
        {"Upsample", inferredAs<resize<1>>()},
        {"Resize", inferredAs<resize<1>>(), {.last = 10}},
        {"Resize", inferredAs<resize<2>>()},
        {"GridSample com.microsoft::GridSample", {.shape = gridSample, .category = Category::Pooling}},
        {"AffineGrid", {.shape = affineGrid, .category = Category::Tensor}},
        {"DepthToSpace", describedAs<blockShuffle>().withShape(blockShuffleResult<true>)},
        {"SpaceToDepth", describedAs<blockShuffle>().withShape(blockShuffleResult<false>)},
        {"Col2Im", {.shape = columnsToImage, .category = Category::Tensor}},
        {"CenterCropPad", {.shape = centerCropPad, .category = Category::Tensor}},
        {"ImageDecoder", {.shape = decodedImage, .category = Category::Tensor}},
    };
}

} // namespace netlens::onnx::rules
