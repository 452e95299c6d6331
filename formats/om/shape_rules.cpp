#include "formats/om/shape_rules.h"

#include "core/operations/contents.h"
#include "formats/om/fusions.h"
#include "formats/om/types.h"
#include "formats/om/windows.h"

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

/// A variant whose name ends in D has as an attribute what the plain operator has as an operand.
Fact argument(const Call& call, std::string_view name, std::size_t port) {
    const Datum* attribute = call.attribute(name);
    return attribute != nullptr ? factOfDatum(*attribute) : call.inputOfPort(port);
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

Fact likeInput(const Call& call) {
    return call.results({tensorLike(call.input(0))});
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

Cast cast(const Call& call) {
    const Fact type = call.arg("dst_type");
    return {call.input(0),
            dtypeNamed(type.kind == Fact::Kind::Text ? type.text : knownAttributeType(type.integer.value()))};
}

Identity identity(const Call& call) {
    return {call.input(0)};
}

Fact sizes(const Call& call) {
    const bool wide = knownAttributeType(call.integer("dtype", 3)) == "int64";
    return resultOf(Cast{resultOf(ShapeOf{call.input(0)}), wide ? kInt64 : dtypeNamed("int32")});
}

/// A size of 0 keeps the input's.
Reshape reshape(const Call& call) {
    if (call.integer("axis", 0) != 0 || call.integer("num_axes", -1) != -1) throw NotCovered();
    Reshape op{call.input(0), integersOf(argument(call, "shape", 1))};
    for (std::size_t axis = 0; axis < op.shape.size() && !call.flag("allowzero"); ++axis) {
        if (op.shape[axis].is(0)) op.shape[axis] = op.input.asShape().at(axis);
    }
    return op;
}

/// Caffe's has an `end_axis` and keeps the other axes; ONNX's gives a matrix.
Reshape flatten(const Call& call) {
    const Sizes shape = call.input(0).asShape();
    const std::int64_t axis = call.integer("axis", 1);
    if (call.op().name == "Flatten")
        return {call.input(0), {product(sizesBetween(shape, 0, axis)), product(sizesFrom(shape, axis))}};
    const std::int64_t end = axisOf(call.integer("end_axis", -1), shape.size()) + 1;
    return {call.input(0), joined(joined(sizesBetween(shape, 0, axis), {product(sizesBetween(shape, axis, end))}),
                                  sizesFrom(shape, end))};
}

Reshape squeeze(const Call& call) {
    const Sizes axes = call.ints("axis");
    Reshape op{call.input(0), reduced(call.input(0).asShape(), axes, false)};
    if (axes.empty()) std::erase_if(op.shape, [](const Int& size) { return size.value() == 1; });
    return op;
}

Reshape unsqueeze(const Call& call) {
    return {call.input(0), withUnitAxes(call.input(0).asShape(), integersOf(argument(call, "axes", 1)))};
}

Transpose transpose(const Call& call) {
    return {call.input(0), integersOf(argument(call, call.has("order") ? "order" : "perm", 1))};
}

/// The axis is an attribute, or else the first operand of `Concat` and the last of `ConcatV2`.
Concatenate concatenate(const Call& call) {
    Concatenate op{.inputs = call.inputs(), .addsAxis = call.op().name == "Pack"};
    Fact axis = call.arg("concat_dim", call.arg("axis"));
    if (axis.isNone() && !op.addsAxis && !op.inputs.empty()) {
        const auto operand = call.op().name == "Concat" ? op.inputs.begin() : op.inputs.end() - 1;
        axis = *operand;
        op.inputs.erase(operand);
    }
    op.axis = axis.isNone() ? 0 : axis.toInt().value();
    op.dtype = op.inputs.at(0).dtype;
    return op;
}

Split split(const Call& call) {
    const bool axisFirst = call.op().name == "Split" && !call.has("axis");
    Split op{call.inputOfPort(axisFirst ? 1 : 0), argument(call, "split_dim", axisFirst ? 0 : 2).toInt().value()};
    const Int size = sizeAt(op.input.asShape(), op.axis);
    const auto count = static_cast<std::int64_t>(call.outputCount());
    op.lengths = call.op().name.starts_with("SplitV") ? integersOf(argument(call, "size_splits", 1))
                                                      : Sizes(count, floorDivide(size, count));
    // One length may be -1, for what remains.
    Int rest = size - 1;
    for (const Int& length : op.lengths) rest = rest - length;
    std::ranges::replace(op.lengths, Int(-1), rest);
    return op;
}

/// A size of -1 takes the rest of the axis.
Slice slice(const Call& call) {
    Slice op{call.input(0)};
    const Sizes sizes = integersOf(argument(call, "size", 2));
    for (const Int& offset : integersOf(argument(call, "offsets", 1))) {
        const Int& size = sizes.at(op.ranges.size());
        op.ranges.push_back({std::ssize(op.ranges), offset, size.is(-1) ? INT64_MAX : offset + size});
    }
    return op;
}

/// A bit in a mask stands for the whole of that end of an axis.
Slice stridedSlice(const Call& call) {
    if (call.flag("ellipsis_mask") || call.flag("new_axis_mask") || call.flag("shrink_axis_mask")) throw NotCovered();
    const bool withAxes = call.op().name == "StridedSliceV2";
    const Sizes starts = integersOf(argument(call, "begin", 1));
    const Sizes ends = integersOf(argument(call, "end", 2));
    const auto optional = [](const Fact& list, const Sizes& fallback) {
        return list.isNone() ? fallback : integersOf(list);
    };
    const Sizes axes = optional(withAxes ? call.inputOfPort(3) : noneFact(), allAxes(starts.size()));
    const Sizes steps = optional(argument(call, "strides", withAxes ? 4 : 3), Sizes(starts.size(), 1));
    Slice op{call.input(0)};
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const auto isWhole = [&](std::string_view mask) {
            return index < 63 && ((call.integer(mask, 0) >> index) & 1) != 0;
        };
        const std::int64_t far = steps.at(index).value() > 0 ? INT64_MAX : -INT64_MAX;
        op.ranges.push_back({axes.at(index).value(), isWhole("begin_mask") ? -far : starts[index],
                             isWhole("end_mask") ? far : ends.at(index), steps[index]});
    }
    return op;
}

Gather gather(const Call& call) {
    if (call.flag("batch_dims")) throw NotCovered();
    return {call.input(0), call.input(1), argument(call, "axis", 2).toInt().value()};
}

/// The paddings are a pair for each axis.
Pad pad(const Call& call) {
    const Fact paddings = argument(call, "paddings", 1);
    Sizes numbers;
    for (const Fact& item : paddings.asItems()) numbers = joined(std::move(numbers), item.asInts());
    Pad op{call.input(0)};
    for (std::size_t index = 0; index < numbers.size(); ++index)
        (index % 2 == 0 ? op.before : op.after).push_back(numbers[index]);
    return op;
}

Reduction reduction(const Call& call) {
    Reduction op{functionOf(call), call.input(0), integersOf(argument(call, "axes", 1)), call.flag("keep_dims"),
                 call.input(0).dtype};
    // Frameworks disagree on what no axes mean.
    if (op.axes.empty()) throw Undecided();
    return op;
}

template <auto Read>
Fact resultOfRead(const Call& call) {
    return resultOf(Read(call));
}

template <auto Read>
OperatorRules authoredAs(Function function = Function::Other) {
    return describedAs<Read>(function).withShape(ifAsAuthored<resultOfRead<Read>>);
}

template <auto Read>
OperatorRules likeInputAs(Function function) {
    return describedAs<Read>(function).withShape(ifAsAuthored<likeInput>);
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
         "Reciprocal "
         "Power Muls Adds Bias Scale Eltwise AddN LRN BatchNorm BNInference BNInferenceD LayerNorm InstanceNorm "
         "RmsNorm Dropout",
         {ifAsAuthored<likeInput>}},
        {"Div FloorDiv FloorMod Pow SquaredDifference",
         {.shape = ifAsAuthored<broadcastShape>, .category = Category::Arithmetic}},
        {"Equal NotEqual Less LessEqual Greater GreaterEqual LogicalAnd LogicalOr LogicalNot",
         {.shape = ifAsAuthored<comparison>, .category = Category::Arithmetic}},
        {"ReduceSum ReduceSumD", authoredAs<reduction>(Add)},
        {"ReduceProd ReduceProdD", authoredAs<reduction>(Multiply)},
        {"ReduceMean ReduceMeanD", authoredAs<reduction>(Mean)},
        {"ReduceMax ReduceMaxD", authoredAs<reduction>(Maximum)},
        {"ReduceMin ReduceMinD", authoredAs<reduction>(Minimum)},
        {"Cast", authoredAs<cast>()},
        {"Identity CacheUpdate", authoredAs<identity>()},
        {"Shape", {.shape = ifAsAuthored<sizes>, .readsOnlyTypes = true}},
        {"Reshape", authoredAs<reshape>()},
        {"Flatten FlattenV2", authoredAs<flatten>()},
        {"Squeeze", authoredAs<squeeze>()},
        {"Unsqueeze ExpandDims", authoredAs<unsqueeze>()},
        {"Transpose TransposeD Permute", authoredAs<transpose>()},
        {"Concat ConcatD ConcatV2 ConcatV2D Pack", authoredAs<concatenate>()},
        {"Split SplitD SplitV SplitVD", authoredAs<split>()},
        {"Slice SliceD", authoredAs<slice>()},
        {"StridedSlice StridedSliceD StridedSliceV2", authoredAs<stridedSlice>()},
        {"GatherV2 GatherV2D", authoredAs<gather>()},
        {"Pad PadD", authoredAs<pad>()},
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
           findAttribute(node.properties, "Reads its inputs as") == nullptr;
}

/// A quantized one gives other numbers than it takes.
Fact convolutionShape(const Call& call) {
    Fact result = resultOf(shape_rules::convolutionOf(call));
    if (result.dtype.bits <= 8) result.dtype = {};
    return result;
}

/// All but Caffe's are told their result's sizes, which a converter may leave at 0.
Fact transposedConvolutionShape(const Call& call) {
    const ops::Convolution op = shape_rules::convolutionOf(call);
    if (call.op().name == "Deconvolution") return resultOf(op);
    const shapes::Sizes told = ops::integersOf(shape_rules::argument(call, "input_size", 0));
    if (std::ranges::count(told, shapes::Int(0)) > 0 || std::ranges::count(told, shapes::Int(-1)) > 0)
        throw shapes::Undecided();
    return shapes::tensorFact(op.input.dtype, told);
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

ops::OperatorRows shapeRows() {
    return shape_rules::rows();
}

} // namespace netlens::om
