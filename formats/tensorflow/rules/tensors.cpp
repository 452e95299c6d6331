#include "formats/tensorflow/rules/rules.h"

#include <algorithm>

namespace netlens::tensorflow {
namespace tensor_rules {
namespace {

using namespace layers;

Cast cast(const Call& call) {
    return {operand(call, 0), dtypeArgument(call, "DstT")};
}

Reshape reshape(const Call& call) {
    return reshapedTo(operand(call, 0), integersAt(call, 1), false);
}

Reshape squeeze(const Call& call) {
    return squeezed(operand(call, 0), call.ints("squeeze_dims"));
}

Reshape expandDims(const Call& call) {
    return {operand(call, 0), withAxis(operand(call, 0).asShape(), axisAt(call, 1), 1)};
}

Expand broadcastTo(const Call& call) {
    return {operand(call, 0), integersAt(call, 1)};
}

ShapeOf shapeOfInput(const Call& call) {
    return {operand(call, 0)};
}

Fact shapeResult(const Call& call) {
    Fact sizes = resultOf(shapeOfInput(call));
    sizes.dtype = dtypeArgument(call, "out_type", "int32");
    return sizes;
}

template <bool kCountsAxes>
Fact sizeResult(const Call& call) {
    const std::optional<Sizes> shape = call.input(0).shape;
    const Int count = !shape ? Int() : kCountsAxes ? Int(std::ssize(*shape)) : product(*shape);
    return withElement(tensorFact(dtypeArgument(call, "out_type", "int32"), Sizes()), intFact(count));
}

Fill fill(const Call& call) {
    return {operand(call, 1)};
}

Fact fillResult(const Call& call) {
    const Fact value = operand(call, 1);
    const Fact result = tensorFact(value.dtype, integersAt(call, 0));
    return value.items ? withElements(result, Facts(followedCount(result).value_or(0), value.scalar())) : result;
}

template <int kValue>
Fill fillLike(const Call& /*call*/) {
    return {intFact(kValue)};
}

template <int kValue>
OperatorRules fillingWith() {
    return describedAs<fillLike<kValue>>().withShape(likeFirstInput).readingOnlyTypes();
}

Fact randomResult(const Call& call) {
    return tensorFact(dtypeArgument(call, "dtype", "float32"), integersAt(call, 0));
}

Fact range(const Call& call) {
    return rangeResult(rangeOfInputs(call), call.input(0).dtype);
}

/// The axis is the first operand of `Concat`, and the last of `ConcatV2`.
Concatenate concat(const Call& call) {
    Facts inputs = call.inputs();
    require(inputs.size() >= 2);
    const auto axis = call.op().name == "Concat" ? inputs.begin() : inputs.end() - 1;
    const std::int64_t along = axis->toInt().value();
    inputs.erase(axis);
    return {inputs, along, inputs.front().dtype};
}

Concatenate pack(const Call& call) {
    Concatenate op{call.inputs(), call.integer("axis", 0), call.input(0).dtype, true};
    // All have one shape, so any of them tells it.
    const auto known = std::ranges::find_if(op.inputs, [](const Fact& each) { return each.shape.has_value(); });
    if (known == op.inputs.end()) throw Undecided();
    const Fact like = tensorLike(*known);
    op.dtype = like.dtype;
    for (Fact& each : op.inputs) {
        if (!each.shape) each.shape = like.shape;
    }
    return op;
}

Split unpack(const Call& call) {
    return {operand(call, 0), call.integer("axis", 0), Sizes(call.outputCount(), 1), true};
}

Split split(const Call& call) {
    return splitEvenly(operand(call, 1), axisAt(call, 0), call.outputCount());
}

Split splitByLengths(const Call& call) {
    return splitInto(operand(call, 0), axisAt(call, 2), integersAt(call, 1));
}

Slice slice(const Call& call) {
    return sliceByLengths(operand(call, 0), integersAt(call, 1), integersAt(call, 2));
}

bool hasBit(const Call& call, std::string_view mask, std::size_t entry) {
    return (static_cast<std::uint64_t>(call.integer(mask, 0)) >> entry & 1U) != 0;
}

Gather gather(const Call& call) {
    if (call.flag("batch_dims")) throw NotCovered();
    return {operand(call, 0), operand(call, 1), call.input(2).isNone() ? 0 : axisAt(call, 2)};
}

Index stackedIndex(const Call& call) {
    return {operand(call, 0), {operand(call, 1)}, true};
}

Fact gatherNd(const Call& call) {
    return gatherNdResult(operand(call, 0), operand(call, 1));
}

Pad pad(const Call& call) {
    using enum Pad::Mode;
    const std::string_view mode = call.text("mode");
    Pad op = paddedInPairs(operand(call, 0), integersAt(call, 1));
    op.mode = mode.empty() ? Constant : mode == "REFLECT" ? Reflect : Other;
    if (!call.input(2).isNone()) op.value = operand(call, 2);
    return op;
}

Fact oneHot(const Call& call) {
    const Sizes shape = withAxis(operand(call, 0).asShape(), call.integer("axis", -1), call.input(1).toInt());
    return tensorFact(call.input(2).dtype, shape);
}

/// Operators on lists of tensors are told the shape of an element, with -1 for an open size. A single -1 is any shape.
Sizes elementShape(const Call& call, std::size_t position) {
    if (operand(call, position).asShape().empty()) throw Undecided();
    Sizes shape = integersAt(call, position);
    std::ranges::replace(shape, Int(-1), Int());
    return shape;
}

Fact listItem(const Call& call) {
    const Fact list = call.input(0);
    const bool isKnown = list.kind == Fact::Kind::Sequence && list.shape;
    return tensorFact(dtypeArgument(call, "element_dtype"),
                      isKnown ? *list.shape : elementShape(call, call.inputs().size() - 1));
}

Fact stackedList(const Call& call) {
    const Int count = call.number("num_elements", -1);
    const Fact item = listItem(call);
    return tensorFact(item.dtype, joined({count.is(-1) ? Int() : count}, item.asShape()));
}

Fact emptyList(const Call& call) {
    return sequenceFact(tensorFact(dtypeArgument(call, "element_dtype"), std::nullopt), Facts());
}

Fact listOfRows(const Call& call) {
    return sequenceFact(resultIn(call, sizesFrom(operand(call, 0).asShape(), 1)), std::nullopt);
}

Fact listWithItem(const Call& call) {
    return either(call.input(0), sequenceFact(call.inputs().back(), std::nullopt));
}

} // namespace
} // namespace tensor_rules

ops::OperatorRows tensorRows() {
    using namespace tensor_rules;
    return {
        {"Identity RefIdentity ReadVariableOp StopGradient PreventGradient Snapshot EnsureShape CheckNumerics "
         "PlaceholderWithDefault",
         asIdentity()},
        {"Cast", inferredAs<cast>()},
        {"Reshape", inferredAs<reshape>()},
        {"Squeeze", inferredAs<squeeze>()},
        {"ExpandDims", inferredAs<expandDims>()},
        {"Transpose", inferredAs<transposeOfInputs>()},
        {"BroadcastTo", inferredAs<broadcastTo>()},
        {"Shape", describedAs<shapeOfInput>().withShape(shapeResult).readingOnlyTypes()},
        {"Size", shapedBy(sizeResult<false>, Category::Shape).readingOnlyTypes()},
        {"Rank", shapedBy(sizeResult<true>, Category::Shape).readingOnlyTypes()},
        {"ShapeN BroadcastGradientArgs ConcatOffset", Category::Shape},
        {"Fill", describedAs<fill>().withShape(fillResult)},
        {"ZerosLike", fillingWith<0>()},
        {"OnesLike", fillingWith<1>()},
        {"RandomUniform RandomStandardNormal TruncatedNormal",
         {.shape = randomResult, .category = Category::Tensor, .random = true}},
        {"Range", describedAs<rangeOfInputs>().withShape(range)},
        {"Concat ConcatV2", inferredAs<concat>()},
        {"Pack", inferredAs<pack>()},
        {"Unpack", inferredAs<unpack>()},
        {"Split", inferredAs<split>()},
        {"SplitV", inferredAs<splitByLengths>()},
        {"Slice", inferredAs<slice>()},
        {"StridedSlice", asStridedSlice<hasBit>()},
        {"Gather GatherV2 ResourceGather", inferredAs<gather>()},
        {"GatherNd", describedAs<stackedIndex>().withShape(gatherNd)},
        {"Pad PadV2 MirrorPad", inferredAs<pad>()},
        {"Tile", asTile()},
        {"OneHot", shapedBy(oneHot, Category::Tensor)},
        {"ReverseV2 ReverseSequence Roll MatrixBandPart TensorScatter*", keepingShape(Category::Tensor)},
        {"TensorListGetItem", shapedBy(listItem, Category::Tensor)},
        {"TensorListStack", shapedBy(stackedList, Category::Tensor)},
        {"TensorListReserve EmptyTensorList", shapedBy(emptyList, Category::Tensor)},
        {"TensorListFromTensor", shapedBy(listOfRows, Category::Tensor)},
        {"TensorListSetItem TensorListPushBack", shapedBy(listWithItem, Category::Tensor)},
        {"TensorList* TensorArray* Assign* Apply* ResourceApply* NonMaxSuppression* CombinedNonMaxSuppression Where "
         "Decode* ParseExample* Save* Restore* MergeV2Checkpoints String* ShardedFilename LookupTable* HashTable* "
         "*Queue* Iterator* *Dataset* *Summary DynamicStitch Stateless*Uniform* AudioSpectrogram Mfcc",
         Category::Tensor},
    };
}

} // namespace netlens::tensorflow
