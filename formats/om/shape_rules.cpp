#include "formats/om/shape_rules.h"

#include "core/model/notes.h"
#include "core/operations/contents.h"
#include "formats/common/rules/tensors.h"
#include "formats/om/windows.h"
#include "formats/om/wiring.h"

#include <algorithm>

namespace netlens::om {
namespace shape_rules {
namespace {

using namespace ops;

Convolution convolutionOf(const Call& call) {
    Convolution op = std::get<Convolution>(call.op().info.rules->operation(call));
    if (!op.windows) throw NotCovered();
    op.channelsLast = hasChannelsLast(call);
    return op;
}

Pooling pooling(const Call& call) {
    using enum Window::Rounding;
    const bool fromCaffe = call.op().name == "Pooling";
    if (call.has("pad_mode")) throw NotCovered();
    Pooling op{.function = functionOf(call), .input = call.input(0), .channelsLast = hasChannelsLast(call)};
    if (fromCaffe) op.function = call.integer("mode", 0) == 0 ? Function::Maximum : Function::Mean;
    op.countsPadding = fromCaffe || !call.flag("exclusive", true);
    if (call.flag("global_pooling")) {
        op.outputSize = {1, 1};
    } else {
        // Caffe's `ceil_mode` is 0 for rounding up.
        const bool up = call.flag("ceil_mode") != fromCaffe;
        op.windows = windowsOf(call, forImageAxes(call, fromCaffe ? "window" : "ksize", 2), up ? UpInside : Down);
    }
    return op;
}

Resize resize(const Call& call) {
    return {.input = call.input(0),
            .mode = call.op().name.starts_with("ResizeNearest") ? Resize::Mode::Nearest : Resize::Mode::Linear,
            .outputSize = integersOf(argument(call, "size", 1)),
            .channelsLast = hasChannelsLast(call),
            .grid = call.flag("align_corners")        ? Resize::Grid::AlignedCorners
                    : call.flag("half_pixel_centers") ? Resize::Grid::HalfPixel
                                                      : Resize::Grid::Asymmetric};
}

Elementwise activation(const Call& call) {
    Elementwise op{functionOf(call), call.inputs(), call.input(0).dtype};
    if (call.op().name == "Relu6") op.operands.insert(op.operands.end(), {intFact(0), intFact(6)});
    if (op.function == Function::LeakyRelu) op.operands.push_back(call.arg("negative_slope", realFact(0)));
    if (op.function == Function::Exp &&
        (call.arg("base", realFact(-1)).asReal() != -1 || call.arg("scale", realFact(1)).asReal() != 1))
        op.function = Function::Other;
    return op;
}

Softmax softmax(const Call& call) {
    const Sizes axes = call.ints("axes", {-1});
    if (axes.size() != 1 || call.has("axis")) throw NotCovered();
    return {functionOf(call), call.input(0), axes[0], false, call.input(0).dtype};
}

Elementwise biasAdd(const Call& call) {
    Elementwise op{Function::Add, {call.input(0), call.input(1)}, call.input(0).dtype};
    const std::size_t rank = op.operands[0].asShape().size();
    if (rank > 2 && op.operands[1].asShape().size() == 1 && !hasChannelsLast(call))
        op.operands[1].shape->resize(rank - 1, 1);
    return op;
}

Fact comparison(const Call& call) {
    return resultOf(Elementwise{Function::Other, call.inputs(), kBool});
}

template <auto Read>
OperatorRules likeInputAs(Function function) {
    return describedAs<Read>(function).withShape(ifAsAuthored<rules::likeFirstInput>);
}

OperatorRows rows() {
    using enum Function;
    return {
        {"MaxPool MaxPoolV3", authoredAs<pooling>(Maximum)},
        {"AvgPool AvgPoolV2", authoredAs<pooling>(Mean)},
        {"Pooling", authoredAs<pooling>()},
        {"ResizeBilinearV2 ResizeBilinearV2D ResizeNearestNeighborV2 ResizeNearestNeighborV2D", authoredAs<resize>()},
        {"Relu6 ClipByValue", likeInputAs<activation>(Clamp)},
        {"LeakyRelu", likeInputAs<activation>(LeakyRelu)},
        {"HardSwish", likeInputAs<activation>(HardSwish)},
        {"Exp", likeInputAs<activation>(Exp)},
        {"Softmax SoftmaxV2", likeInputAs<softmax>(Softmax)},
        {"LogSoftmaxV2", likeInputAs<softmax>(LogSoftmax)},
        {"BiasAdd", likeInputAs<biasAdd>(Add)},
        {"PRelu Elu Selu Gelu FastGelu Swish HardSigmoid Mish Softplus Activation Log Floor Ceil Round Sin Cos "
         "Reciprocal Power Muls Adds Bias Scale Eltwise AddN LRN BatchNorm BNInference BNInferenceD LayerNorm "
         "InstanceNorm RmsNorm Dropout",
         {ifAsAuthored<rules::likeFirstInput>}},
        {"Div FloorDiv FloorMod Pow SquaredDifference",
         {.shape = ifAsAuthored<broadcastShape>, .category = Category::Arithmetic}},
        {"Equal NotEqual Less LessEqual Greater GreaterEqual LogicalAnd LogicalOr LogicalNot",
         {.shape = ifAsAuthored<comparison>, .category = Category::Arithmetic}},
    };
}

} // namespace
} // namespace shape_rules

using shapes::Call;
using shapes::Fact;

bool isAsAuthored(const Call& call) {
    const auto isPlain = [&](const Port& port) {
        return std::ranges::all_of(port.values, [&](ValueId value) {
            const Str layout = call.model().typeOf(value).layout;
            return layout.empty() || matchesAnyWord("NCHW NHWC HWCN NCDHW NDHWC DHWCN NCL", layout);
        });
    };
    const Node& node = call.node();
    return std::ranges::all_of(node.inputs, isPlain) && std::ranges::all_of(node.outputs, isPlain) &&
           findAttribute(node.properties, kFusedFrom.key) == nullptr &&
           findAttribute(node.properties, kReadsInputsAs.key) == nullptr;
}

/// A quantized convolution's result does not have its input's dtype, so that stays unknown.
Fact convolutionShape(const Call& call) {
    Fact result = resultOf(shape_rules::convolutionOf(call));
    if (result.dtype.bits <= 8) result.dtype = {};
    return result;
}

/// All but Caffe's `Deconvolution` have their result's sizes as an argument, which a converter may leave at 0.
Fact transposedConvolutionShape(const Call& call) {
    const ops::Convolution op = shape_rules::convolutionOf(call);
    if (call.op().name == "Deconvolution") return resultOf(op);
    const shapes::Sizes stated = ops::integersOf(argument(call, "input_size", 0));
    if (std::ranges::count(stated, shapes::Int(0)) > 0 || std::ranges::count(stated, shapes::Int(-1)) > 0)
        throw shapes::Undecided();
    return shapes::tensorFact(op.input.dtype, stated);
}

Fact productShape(const Call& call) {
    const ops::MatrixProduct op{.left = call.input(0),
                                .right = call.input(1),
                                .transposeLeft = call.flag("transpose_x1") || call.flag("adj_x1"),
                                .transposeRight = call.flag("transpose_x2") || call.flag("adj_x2")};
    // A plain product flattens operands with further axes.
    const bool matrices = op.left.asShape().size() == 2 && op.right.asShape().size() == 2;
    return op.left.dtype.bits > 8 && (matrices || call.op().name.starts_with("Batch")) ? resultOf(op) : Fact();
}

Fact broadcastShape(const Call& call) {
    const ops::Elementwise op{ops::functionOf(call), call.inputs(), call.input(0).dtype};
    return withContent(op, resultOf(op));
}

Fact argument(const Call& call, std::string_view name, std::size_t port) {
    const Datum* attribute = call.attribute(name);
    return attribute != nullptr ? shapes::factOfDatum(*attribute) : call.inputOfPort(port);
}

ops::OperatorRows shapeRows() {
    return shape_rules::rows();
}

} // namespace netlens::om
