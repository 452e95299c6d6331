#include "formats/executorch/delegates/xnnpack_rules.h"

#include "core/analysis/shapes/geometry.h"
#include "core/analysis/shapes/rules.h"

#include <algorithm>

// Images have their channels last. Every value has its dtype in the file, so these rules give shapes alone.
namespace netlens::executorch {
namespace xnn_rules {
namespace {

using namespace shapes;

// Bits of the field `flags`.
constexpr std::int64_t kTransposeWeights = 0x1;
constexpr std::int64_t kSamePadding = 0x4;
constexpr std::int64_t kKeepDimensions = 0x40;

bool hasFlag(const Call& call, std::int64_t flag) {
    return (call.integer("flags", 0) & flag) != 0;
}

Fact ofShape(Sizes shape) {
    return tensorFact({}, std::move(shape));
}

Fact unary(const Call& call) {
    return ofShape(call.shape("input"));
}

Fact binary(const Call& call) {
    return ofShape(broadcast(call.shape("input1"), call.shape("input2")));
}

Fact fullyConnected(const Call& call) {
    Sizes filter = call.shape("filter");
    if (!hasFlag(call, kTransposeWeights)) std::ranges::reverse(filter);
    return ofShape(matrixProduct(call.shape("input"), filter));
}

Fact batchMatmul(const Call& call) {
    Sizes second = call.shape("input2");
    if (hasFlag(call, kTransposeWeights) && second.size() > 1) std::swap(second.back(), second.end()[-2]);
    return ofShape(matrixProduct(call.shape("input1"), second));
}

/// `kernel` and `stride` start the names of the fields that hold them.
Sizes windowPlaces(const Call& call, const std::string& kernel, const std::string& stride, bool transposed = false) {
    Sizes shape = call.shape("input");
    for (const bool height : {true, false}) {
        const std::string side = height ? "_height" : "_width";
        const Int padding = height ? call.number("padding_top") + call.number("padding_bottom")
                                   : call.number("padding_left") + call.number("padding_right");
        // Average pooling has no dilation, and stores 0.
        const Window window{call.number(kernel + side), call.number(stride + side), padding,
                            std::max<std::int64_t>(call.integer("dilation" + side, 1), 1)};
        Int& size = shape.at(height ? 1 : 2);
        size = transposed                    ? window.spread(size) + call.number("adjustment" + side)
               : hasFlag(call, kSamePadding) ? ceilDivide(size, window.stride)
                                             : window.places(size);
    }
    return shape;
}

Fact convolution(const Call& call) {
    const Int channels = sizeAt(call.shape("filter"), call.op().name == "XNNDepthwiseConv2d" ? -1 : 0);
    const bool transposed = call.op().name == "XNNConvTranspose2d";
    return ofShape(withSize(windowPlaces(call, "kernel", "subsampling", transposed), -1, channels));
}

Fact pooling(const Call& call) {
    return ofShape(windowPlaces(call, "pooling", "stride"));
}

Fact argMaxPooling(const Call& call) {
    return listFact(Facts(2, ofShape(windowPlaces(call, "pooling", "pooling"))));
}

Fact globalPooling(const Call& call) {
    return ofShape(reduced(call.shape("input"), {-3, -2}, hasFlag(call, kKeepDimensions)));
}

Fact resize(const Call& call) {
    return ofShape(withSize(withSize(call.shape("input"), 1, call.number("new_height")), 2, call.number("new_width")));
}

Fact transpose(const Call& call) {
    return ofShape(permuted(call.shape("input"), call.ints("perm")));
}

/// A size of 0 is the one to work out.
Fact reshape(const Call& call) {
    Sizes target = call.ints("new_shape");
    std::ranges::replace(target, Int(0), Int(-1));
    return ofShape(reshaped(call.shape("input"), std::move(target)));
}

Fact slice(const Call& call) {
    Sizes sizes = call.ints("sizes");
    std::ranges::replace(sizes, Int(0), Int());
    return ofShape(std::move(sizes));
}

Fact pad(const Call& call) {
    Sizes shape = call.shape("input");
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        shape[axis] = shape[axis] + (call.ints("pre_paddings").at(axis) + call.ints("post_paddings").at(axis));
    }
    return ofShape(std::move(shape));
}

Fact concatenate(const Call& call) {
    std::vector<Sizes> shapes;
    for (const Fact& input : call.inputs()) shapes.push_back(input.asShape());
    return ofShape(concatenated(shapes, call.integer("axis")));
}

Fact attention(const Call& call) {
    return ofShape(withSize(call.shape("query"), -1, sizeAt(call.shape("value"), -1)));
}

/// The whole filter is applied once at each pixel.
Int filterAtEachPixel(const Call& call, const Sizes& images) {
    return productFlops(sizesBetween(images, 0, -1), product(call.shape("filter")));
}

Int convolutionFlops(const Call& call) {
    return filterAtEachPixel(call, call.outputShape());
}

Int transposedConvolutionFlops(const Call& call) {
    return filterAtEachPixel(call, call.shape("input"));
}

Int matmulFlops(const Call& call) {
    return productFlops(call.outputShape(), sizeAt(call.input(0).asShape(), -1));
}

Int scaledAttentionFlops(const Call& call) {
    return attentionFlops(call.outputShape(), call.shape("key"));
}

RuleRows rows() {
    return {
        {"Softmax Sigmoid Clamp Floor Convert SquareRoot Ceiling Hardswish LeakyReLU Negate Square ELU Abs PReLU "
         "ReciprocalSquareRoot Log Gelu Tanh Exp Sin Cos Copy",
         {unary}},
        {"Add Subtract Multiply Div Minimum Maximum", {binary}},
        {"Conv2d DepthwiseConv2d", {convolution, convolutionFlops}},
        {"ConvTranspose2d", {convolution, transposedConvolutionFlops}},
        {"FullyConnected", {fullyConnected, matmulFlops}},
        {"BatchMatrixMultiply", {batchMatmul, matmulFlops}},
        {"ScaledDotProductAttention", {attention, scaledAttentionFlops}},
        {"AvgPooling2d MaxPooling2d", {pooling}},
        {"ArgMaxPooling2d", {argMaxPooling}},
        {"GlobalAvgPooling2d", {globalPooling}},
        {"StaticResizeBilinear2D", {resize}},
        {"StaticTranspose", {transpose}},
        {"StaticReshape", {reshape}},
        {"StaticSlice", {slice}},
        {"StaticConstantPad", {pad}},
        {"Concatenate2 Concatenate3 Concatenate4 Concatenate5", {concatenate}},
    };
}

} // namespace
} // namespace xnn_rules

const OperatorRules* xnnOperatorRules(std::string_view name) {
    static const shapes::RuleTable kTable{xnn_rules::rows()};
    return kTable.find(name);
}

} // namespace netlens::executorch
