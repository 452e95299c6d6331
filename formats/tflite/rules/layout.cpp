#include "formats/common/rules/subscripts.h"
#include "formats/tflite/rules/rows.h"

#include <algorithm>

// Operators that make, move, join or select elements.
namespace netlens::tflite {
namespace layout_rules {
namespace {

using namespace ops;
using namespace rules;

Identity identity(const Call& call) {
    return {call.input(0)};
}

/// The shape is the second input, or in old files the option `new_shape`. Without either, as in StableHLO, it is that
/// of the stored result.
Reshape reshape(const Call& call) {
    const Fact shape = call.arg("shape");
    if (call.op().name != "RESHAPE" || (shape.isNone() && !call.has("new_shape")))
        return {call.input(0), call.outputShape()};
    const bool isVector = shape.shape && shape.shape->size() == 1;
    return {call.input(0), isVector || !call.has("new_shape") ? integersOf(shape) : call.ints("new_shape")};
}

Reshape squeeze(const Call& call) {
    return squeezed(call.input(0), call.ints("squeeze_dims"));
}

Reshape expandDims(const Call& call) {
    return {call.input(0), withAxis(call.shape("input"), call.integer("axis"), 1)};
}

Transpose transpose(const Call& call) {
    return {call.input(0), integersOf(call.arg(call.has("perm") ? "perm" : "permutation"))};
}

Expand broadcastTo(const Call& call) {
    return {call.input(0), integersOf(call.arg("shape"))};
}

ShapeOf shapeOfInput(const Call& call) {
    return {call.input(0)};
}

Concatenate concatenate(const Call& call) {
    return {call.inputs(), call.integer(call.has("dimension") ? "dimension" : "axis", 0), call.input(0).dtype,
            call.op().name == "PACK"};
}

Split split(const Call& call) {
    return splitEvenly(call.arg("input"), call.integer("axis"), call.outputCount());
}

/// A length of -1 takes what the others leave.
Split splitByLengths(const Call& call) {
    Split op{call.arg("input"), call.integer("axis"), integersOf(call.arg("size_splits"))};
    if (std::ranges::count(op.lengths, Int(-1)) == 0) return op;
    return splitInto(op.input, op.axis, std::move(op.lengths));
}

Split unpack(const Call& call) {
    return {call.input(0), call.integer("axis", 0), Sizes(call.outputCount(), 1), true};
}

Slice slice(const Call& call) {
    return sliceByLengths(call.input(0), integersOf(call.arg("begin")), integersOf(call.arg("size")));
}

bool hasBit(const Call& call, std::string_view mask, std::size_t entry) {
    return (call.integer(mask, 0) >> entry & 1) != 0;
}

/// With the option `offset`, the ends count from the starts.
Subscripts subscriptsOf(const Call& call) {
    constexpr std::size_t kBitsOfMask = 32;
    const Sizes starts = integersOf(call.arg("begin"));
    const Sizes ends = integersOf(call.arg("end"));
    const Sizes steps = integersOf(call.arg("strides"));
    require(starts.size() <= kBitsOfMask);
    if (steps.size() < starts.size()) throw Undecided();
    Subscripts subscripts = stridedSliceSubscripts(call, starts, ends, steps, hasBit);
    for (std::size_t entry = 0; entry < starts.size(); ++entry) {
        std::optional<Int>& end = subscripts[entry].end;
        if (end && call.flag("offset")) end = starts[entry] + *end;
    }
    return subscripts;
}

Slice stridedSlice(const Call& call) {
    return sliceBy(call.input(0), subscriptsOf(call));
}

Fact stridedResult(const Call& call) {
    return subscripted(call.input(0), subscriptsOf(call));
}

Gather gather(const Call& call) {
    if (call.integer("batch_dims", 0) != 0) throw NotCovered();
    return {call.arg("input"), call.arg("indices"), call.integer("axis", 0)};
}

Index gatherByCoordinates(const Call& call) {
    return {call.input(0), {call.arg("indices")}, true};
}

Fact gatheredByCoordinates(const Call& call) {
    return gatherNdResult(call.arg("input"), call.arg("indices"));
}

Pad pad(const Call& call) {
    Pad op = paddedInPairs(call.input(0), integersOf(call.arg("paddings")));
    op.value = call.arg("constant_value", intFact(0));
    if (call.op().name == "MIRROR_PAD")
        op.mode = call.text("mode", "REFLECT") == "REFLECT" ? Pad::Mode::Reflect : Pad::Mode::Other;
    return op;
}

Repeat tile(const Call& call) {
    return {call.input(0)};
}

Fact tileResult(const Call& call) {
    return tiled(call.input(0), integersOf(call.arg("multiples")));
}

BlockShuffle moveBlocks(const Call& call) {
    return {.input = call.input(0),
            .block = call.number("block_size"),
            .toImage = call.op().name == "DEPTH_TO_SPACE",
            .blocksOutermost = true,
            .channelsLast = true};
}

template <bool kIntoBatch>
Fact moveBlocksOfBatch(const Call& call) {
    return batchBlocksResult(call.input(0), integersOf(call.input(1)), integersOf(call.input(2)), kIntoBatch);
}

Fill fill(const Call& call) {
    return {call.arg("value", intFact(0))};
}

Fact filled(const Call& call) {
    return tensorFact(storedDtype(call), integersOf(call.arg("shape")));
}

Range range(const Call& call) {
    return {call.arg("start"), call.arg("limit"), call.arg("delta")};
}

OperatorRows rows() {
    return {
        {"DENSIFY", inferredAs<identity>()},
        {"RESHAPE STABLEHLO_RESHAPE", inferredAs<reshape>()},
        {"SQUEEZE", inferredAs<squeeze>()},
        {"EXPAND_DIMS", inferredAs<expandDims>()},
        {"TRANSPOSE STABLEHLO_TRANSPOSE", inferredAs<transpose>()},
        {"BROADCAST_TO", inferredAs<broadcastTo>()},
        {"SHAPE", castingSizes<shapeOfInput>()},
        {"RANK", withoutProducts(Category::Shape).readingOnlyTypes()},
        {"CONCATENATION PACK STABLEHLO_CONCATENATE", withFusedActivation(inferredAs<concatenate>())},
        {"SPLIT", inferredAs<split>()},
        {"SPLIT_V", inferredAs<splitByLengths>()},
        {"UNPACK", inferredAs<unpack>()},
        {"SLICE", inferredAs<slice>()},
        {"STRIDED_SLICE", describedAs<stridedSlice>().withShape(stridedResult)},
        {"GATHER", inferredAs<gather>()},
        {"GATHER_ND", describedAs<gatherByCoordinates>().withShape(gatheredByCoordinates)},
        {"PAD PADV2 MIRROR_PAD", inferredAs<pad>()},
        {"TILE", describedAs<tile>().withShape(tileResult)},
        {"SPACE_TO_DEPTH DEPTH_TO_SPACE", shufflingBlocks<moveBlocks>()},
        {"SPACE_TO_BATCH_ND", {.shape = moveBlocksOfBatch<true>, .category = Category::Shape}},
        {"BATCH_TO_SPACE_ND", {.shape = moveBlocksOfBatch<false>, .category = Category::Shape}},
        {"FILL", describedAs<fill>().withShape(filled)},
        {"ZEROS_LIKE", describedAs<fill>().withShape(likeFirstInput).readingOnlyTypes()},
        {"RANGE", asRange<range>()},
        {"REVERSE_V2 REVERSE_SEQUENCE MATRIX_SET_DIAG *DYNAMIC_UPDATE_SLICE", keepingShape(Category::Tensor)},
        {"BITCAST BROADCAST_ARGS STABLEHLO_BROADCAST_IN_DIM", Category::Shape},
        {"WHERE SPARSE_TO_DENSE MATRIX_DIAG DILATE NON_MAX_SUPPRESSION_* TFLite_Detection_PostProcess VAR_HANDLE "
         "READ_VARIABLE ASSIGN_VARIABLE STABLEHLO_SLICE STABLEHLO_DYNAMIC_SLICE STABLEHLO_PAD STABLEHLO_IOTA "
         "STABLEHLO_GATHER",
         Category::Tensor},
    };
}

} // namespace
} // namespace layout_rules

ops::OperatorRows layoutRows() {
    return layout_rules::rows();
}

} // namespace netlens::tflite
