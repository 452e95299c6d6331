#include "formats/common/rules/subscripts.h"
#include "formats/common/rules/tensors.h"
#include "formats/om/shape_rules.h"
#include "formats/om/types.h"

#include <algorithm>

// Reductions, and changes of type and layout.
namespace netlens::om {
namespace tensor_rules {
namespace {

using namespace ops;

Cast cast(const Call& call) {
    const Fact type = call.arg("dst_type");
    return {call.input(0),
            dtypeNamed(type.kind == Fact::Kind::Text ? type.text : knownAttributeType(type.integer.value()))};
}

Identity identity(const Call& call) {
    return {call.input(0)};
}

Fact sizes(const Call& call) {
    constexpr std::int64_t kInt32Number = 3;
    const bool wide = knownAttributeType(call.integer("dtype", kInt32Number)) == "int64";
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
    return rules::squeezed(call.input(0), call.ints("axis"));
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

ops::Slice slice(const Call& call) {
    return rules::sliceByLengths(call.input(0), integersOf(argument(call, "offsets", 1)),
                                 integersOf(argument(call, "size", 2)));
}

/// A set bit in `begin_mask` or `end_mask` makes the slice reach that end of its axis.
ops::Slice stridedSlice(const Call& call) {
    if (call.flag("ellipsis_mask") || call.flag("new_axis_mask") || call.flag("shrink_axis_mask")) throw NotCovered();
    const bool withAxes = call.op().name == "StridedSliceV2";
    const Sizes starts = integersOf(argument(call, "begin", 1));
    const Sizes ends = integersOf(argument(call, "end", 2));
    const auto optional = [](const Fact& list, const Sizes& fallback) {
        return list.isNone() ? fallback : integersOf(list);
    };
    const Sizes axes = optional(withAxes ? call.inputOfPort(3) : noneFact(), allAxes(starts.size()));
    const Sizes steps = optional(argument(call, "strides", withAxes ? 4 : 3), Sizes(starts.size(), 1));
    ops::Slice op{call.input(0)};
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
    return rules::paddedInPairs(call.input(0), numbers);
}

Reduction reduction(const Call& call) {
    Reduction op{functionOf(call), call.input(0), integersOf(argument(call, "axes", 1)), call.flag("keep_dims"),
                 call.input(0).dtype};
    // Frameworks disagree on what no axes mean.
    if (op.axes.empty()) throw Undecided();
    return op;
}

} // namespace
} // namespace tensor_rules

ops::OperatorRows tensorRows() {
    using namespace tensor_rules;
    using enum Function;
    return {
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

} // namespace netlens::om
