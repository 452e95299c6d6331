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

/// Old files have the shape as an option, and where it is computed the file may still have the result's.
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
    if (const auto open = std::ranges::find(op.lengths, Int(-1)); open != op.lengths.end()) {
        Int rest = sizeAt(op.input.asShape(), op.axis) - 1;
        for (const Int& length : op.lengths) rest = rest - length;
        *open = rest;
    }
    return op;
}

Split unpack(const Call& call) {
    return {call.input(0), call.integer("axis", 0), Sizes(call.outputCount(), 1), true};
}

Slice slice(const Call& call) {
    return sliceByLengths(call.input(0), integersOf(call.arg("begin")), integersOf(call.arg("size")));
}

Subscripts subscriptsOf(const Call& call) {
    constexpr std::size_t kBitsOfMask = 32;
    const Sizes starts = integersOf(call.arg("begin"));
    const Sizes ends = integersOf(call.arg("end"));
    const Sizes steps = integersOf(call.arg("strides"));
    require(starts.size() <= kBitsOfMask);
    Subscripts subscripts;
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const auto has = [&](std::string_view mask) { return (call.integer(mask, 0) >> index & 1) != 0; };
        using Kind = Subscript::Kind;
        Subscript& each = subscripts.emplace_back();
        each.kind = has("ellipsis_mask")      ? Kind::Ellipsis
                    : has("new_axis_mask")    ? Kind::NewAxis
                    : has("shrink_axis_mask") ? Kind::Index
                                              : Kind::Range;
        if (!has("begin_mask")) each.start = starts[index];
        if (!has("end_mask")) each.end = call.flag("offset") ? starts[index] + ends.at(index) : ends.at(index);
        each.step = steps.at(index);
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
    const Sizes indices = call.shape("indices");
    return tensorFact(call.input(0).dtype, joined(sizesBetween(indices, 0, -1),
                                                  sizesFrom(call.shape("input"), sizeAt(indices, -1).value())));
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
    return {call.input(0), call.number("block_size"), call.op().name == "DEPTH_TO_SPACE", true, true};
}

/// The image is padded and cut into blocks, or joined and cropped.
template <bool kIntoBatch>
Fact moveBlocksOfBatch(const Call& call) {
    Sizes shape = call.input(0).asShape();
    const Sizes blocks = integersOf(call.input(1));
    const Sizes margins = integersOf(call.input(2));
    for (std::size_t axis = 0; axis < blocks.size(); ++axis) {
        const Int margin = margins.at(2 * axis) + margins.at(2 * axis + 1);
        Int& size = shape.at(axis + 1);
        size = kIntoBatch ? floorDivide(size + margin, blocks[axis]) : size * blocks[axis] - margin;
    }
    shape.at(0) = kIntoBatch ? shape.at(0) * product(blocks) : floorDivide(shape.at(0), product(blocks));
    return tensorFact(call.input(0).dtype, std::move(shape));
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
        {"CONCATENATION PACK STABLEHLO_CONCATENATE", activated(inferredAs<concatenate>())},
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
        {"RANGE", counting<range>()},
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
