#include "formats/executorch/delegates/xnnpack_rules.h"

#include "core/operations/names.h"

#include <algorithm>
#include <set>

// Images have their channels last.
namespace netlens::executorch {
namespace xnn_rules {
namespace {

using namespace ops;

// Bits of the field `flags`.
constexpr std::int64_t kTransposeWeights = 0x1;
constexpr std::int64_t kSamePadding = 0x4;
constexpr std::int64_t kLegacyResize = 0x4;
constexpr std::int64_t kAlignCorners = 0x8;
constexpr std::int64_t kKeepDimensions = 0x40;

bool hasFlag(const Call& call, std::int64_t flag) {
    return (call.integer("flags", 0) & flag) != 0;
}

Elementwise unary(const Call& call) {
    Elementwise op{functionOf(call), call.inputs(), call.input(0).dtype, false};
    if (op.function == Function::LeakyRelu) op.operands.push_back(call.arg("negative_slope"));
    if (op.function == Function::Elu) op.operands.push_back(call.arg("alpha"));
    if (op.function == Function::Clamp) {
        op.operands.insert(op.operands.end(), {call.arg("output_min"), call.arg("output_max")});
    }
    return op;
}

Elementwise binary(const Call& call) {
    return {functionOf(call), call.inputs(), call.input(0).dtype};
}

Softmax softmax(const Call& call) {
    return {.input = call.arg("input"), .dtype = call.arg("input").dtype};
}

Requantize convert(const Call& call) {
    return {call.arg("input")};
}

Identity copy(const Call& call) {
    return {call.arg("input")};
}

Linear fullyConnected(const Call& call) {
    return {call.arg("input"), call.arg("filter"), call.arg("bias"), hasFlag(call, kTransposeWeights)};
}

MatrixProduct batchMatmul(const Call& call) {
    return {
        .left = call.arg("input1"), .right = call.arg("input2"), .transposeRight = hasFlag(call, kTransposeWeights)};
}

Attention attention(const Call& call) {
    return {call.arg("query"), call.arg("key"), call.arg("value"), call.arg("mask"), call.arg("scale")};
}

/// `kernel` and `stride` are the prefixes of the fields' names: "pooling" for `pooling_height` and `pooling_width`.
Windows windowsOf(const Call& call, const std::string& kernel, const std::string& stride) {
    const auto along = [&](const std::string& side, std::string_view before, std::string_view after) {
        // Average pooling has no dilation, and stores 0.
        return Window{call.number(kernel + side),
                      call.number(stride + side),
                      call.number(before),
                      call.number(after),
                      std::max<std::int64_t>(call.integer("dilation" + side, 1), 1),
                      call.number("adjustment" + side, 0),
                      hasFlag(call, kSamePadding) ? Window::Rounding::Same : Window::Rounding::Down};
    };
    return {along("_height", "padding_top", "padding_bottom"), along("_width", "padding_left", "padding_right")};
}

/// A filter is stored as [outputs, height, width, inputs of a group].
Convolution convolution(const Call& call) {
    Convolution op{call.arg("input"), call.arg("filter"), call.arg("bias"), call.number("groups"),
                   windowsOf(call, "kernel", "subsampling")};
    op.channelsLast = true;
    op.filter = withAxesInOrder(op.filter, {0, 3, 1, 2});
    return op;
}

/// Its filter is stored as [1, height, width, outputs].
Convolution depthwiseConvolution(const Call& call) {
    Convolution op = convolution(call);
    op.filter = withAxesInOrder(op.filter, {1, 0, 2, 3});
    return op;
}

Convolution transposedConvolution(const Call& call) {
    Convolution op = convolution(call);
    const Sizes filter = op.filter.asShape();
    // With several groups no order of the axes gives the filter, which is then left as stored.
    op.filter = op.groups.is(1) ? withAxesInOrder(op.filter, {1, 0, 2, 3}) : call.arg("filter");
    op.filter.shape = Sizes{filter[1] * op.groups, floorDivide(filter[0], op.groups), filter[2], filter[3]};
    op.transposed = true;
    return op;
}

Pooling pooling(const Call& call) {
    const bool withIndices = call.outputCount() == 2;
    return {.function = functionOf(call),
            .input = call.arg("input"),
            .windows = windowsOf(call, "pooling", withIndices ? "pooling" : "stride"),
            .channelsLast = true,
            .withIndices = withIndices};
}

Reduction globalPooling(const Call& call) {
    return {Function::Mean, call.arg("input"), {-3, -2}, hasFlag(call, kKeepDimensions), call.arg("input").dtype};
}

Resize resize(const Call& call) {
    return {.input = call.arg("input"),
            .mode = Resize::Mode::Linear,
            .outputSize = {call.number("new_height"), call.number("new_width")},
            .channelsLast = true,
            .grid = hasFlag(call, kAlignCorners)   ? Resize::Grid::AlignedCorners
                    : hasFlag(call, kLegacyResize) ? Resize::Grid::Asymmetric
                                                   : Resize::Grid::HalfPixel};
}

Transpose transpose(const Call& call) {
    return {call.arg("input"), call.ints("perm")};
}

/// A size of 0 is the one to infer, as -1 is elsewhere.
Reshape reshape(const Call& call) {
    Reshape op{call.arg("input"), call.ints("new_shape")};
    std::ranges::replace(op.shape, Int(0), Int(-1));
    return op;
}

/// A size of 0 takes the rest of the axis.
Slice slice(const Call& call) {
    Slice op{call.arg("input")};
    const Sizes sizes = call.ints("sizes");
    for (const Int& offset : call.ints("offsets")) {
        const Int& size = sizes.at(op.ranges.size());
        op.ranges.push_back({std::ssize(op.ranges), offset, size.is(0) ? INT64_MAX : offset + size});
    }
    return op;
}

Pad pad(const Call& call) {
    return {call.arg("input"), call.ints("pre_paddings"), call.ints("post_paddings"), Pad::Mode::Constant,
            call.arg("padding_value")};
}

Concatenate concatenate(const Call& call) {
    return {call.inputs(), call.integer("axis"), call.input(0).dtype};
}

std::vector<Fusion> fusedClamp(const Call& call) {
    if (!call.has("output_min")) return {};
    return {fusionOfClamp(call.arg("output_min").asReal(), call.arg("output_max").asReal())};
}

/// Any operator may clamp its result.
OperatorRows withClamps(OperatorRows rows) {
    for (OperatorRow& row : rows) {
        if (row.rules && row.rules->function != Function::Clamp) row.rules->fusions = fusedClamp;
    }
    return rows;
}

OperatorRows rows() {
    using enum Function;
    return {
        {"Conv2d", inferredAs<convolution>()},
        {"DepthwiseConv2d", inferredAs<depthwiseConvolution>()},
        {"ConvTranspose2d", inferredAs<transposedConvolution>()},
        {"FullyConnected", inferredAs<fullyConnected>()},
        {"BatchMatrixMultiply", inferredAs<batchMatmul>()},
        {"ScaledDotProductAttention", inferredAs<attention>()},
        {"AvgPooling2d", inferredAs<pooling>(Mean)},
        {"MaxPooling2d ArgMaxPooling2d", inferredAs<pooling>(Maximum)},
        {"GlobalAvgPooling2d", inferredAs<globalPooling>(Mean).inCategory(Category::Pooling)},
        {"StaticResizeBilinear2D", inferredAs<resize>()},
        {"Add", inferredAs<binary>(Add)},
        {"Subtract", inferredAs<binary>(Subtract)},
        {"Multiply", inferredAs<binary>(Multiply)},
        {"Div", inferredAs<binary>(Divide)},
        {"Minimum", inferredAs<binary>(Minimum)},
        {"Maximum", inferredAs<binary>(Maximum)},
        {"Negate", inferredAs<unary>(Negate)},
        {"Abs", inferredAs<unary>(Abs)},
        {"Floor", inferredAs<unary>(Floor)},
        {"Ceiling", inferredAs<unary>(Ceil)},
        {"Square", inferredAs<unary>(Square)},
        {"SquareRoot", inferredAs<unary>(SquareRoot)},
        {"ReciprocalSquareRoot", inferredAs<unary>(InverseSquareRoot)},
        {"Exp", inferredAs<unary>(Exp)},
        {"Log", inferredAs<unary>(Log)},
        {"Sin", inferredAs<unary>(Sin)},
        {"Cos", inferredAs<unary>(Cos)},
        {"Clamp", inferredAs<unary>(Clamp)},
        {"LeakyReLU", inferredAs<unary>(LeakyRelu)},
        {"PReLU", inferredAs<unary>(PRelu)},
        {"ELU", inferredAs<unary>(Elu)},
        {"Gelu", inferredAs<unary>(Gelu)},
        {"Sigmoid", inferredAs<unary>(Sigmoid)},
        {"Tanh", inferredAs<unary>(Tanh)},
        {"Hardswish", inferredAs<unary>(HardSwish)},
        {"Softmax", inferredAs<softmax>(Softmax)},
        {"Convert", inferredAs<convert>()},
        {"Copy", inferredAs<copy>().inCategory(Category::Tensor)},
        {"StaticTranspose", inferredAs<transpose>()},
        {"StaticReshape", inferredAs<reshape>()},
        {"StaticSlice", inferredAs<slice>()},
        {"StaticConstantPad", inferredAs<pad>()},
        {"Concatenate*", inferredAs<concatenate>()},
    };
}

} // namespace
} // namespace xnn_rules

DatumList xnnOperations() {
    // Convert casts too, Square is a power, and exporters make a convolution of a batch norm.
    std::set<Str> kinds{ops::nameOf<ops::Cast>().kind, ops::nameOf(ops::Function::Power).kind,
                        ops::nameOf(ops::Function::BatchNorm).kind};
    for (const ops::OperatorRow& row : xnnOperatorTable().rows()) kinds.insert(ops::nameOf(&*row.rules).kind);
    return {kinds.begin(), kinds.end()};
}

const ops::OperatorTable& xnnOperatorTable() {
    static const ops::OperatorTable kTable({xnn_rules::withClamps(xnn_rules::rows())}, Spelling::Exact, "group_*");
    return kTable;
}

} // namespace netlens::executorch
