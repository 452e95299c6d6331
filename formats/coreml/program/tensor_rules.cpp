#include "core/operations/arithmetic.h"
#include "core/operations/control.h"
#include "formats/common/rules/subscripts.h"
#include "formats/coreml/program/rules.h"

// Operations that make, move, join or select elements, changes of type, and control flow.
namespace netlens::coreml::program_rules {
namespace {

using namespace ops;
using namespace rules;

/// The whole numbers in an argument, which may be an attribute or a computed tensor.
Sizes integersIn(const Call& call, std::string_view name) {
    const Fact numbers = call.arg(name);
    return numbers.isNone() ? Sizes() : integersOf(numbers);
}

Identity identity(const Call& call) {
    return {call.input(0)};
}

Cast cast(const Call& call) {
    return {call.input(0), storedDtype(call)};
}

Requantize requantize(const Call& call) {
    return {call.input(0), call.arg("scale"), call.arg("zero_point"), storedDtype(call), call.number("axis")};
}

/// A size of 0 keeps the input's.
Reshape reshape(const Call& call) {
    Reshape op{call.arg("x"), integersIn(call, "shape")};
    for (std::int64_t axis = -std::ssize(op.shape); axis < 0; ++axis) {
        if (op.shape.end()[axis].is(0)) op.shape.end()[axis] = sizeAt(op.input.asShape(), axis);
    }
    return op;
}

Reshape flatten(const Call& call) {
    return flattenedToMatrix(call.arg("x"), call.integer("axis", 1));
}

Reshape squeeze(const Call& call) {
    return squeezed(call.arg("x"), call.ints("axes"));
}

Reshape expandDims(const Call& call) {
    return {call.arg("x"), withUnitAxes(call.shape("x"), call.ints("axes"))};
}

Transpose transpose(const Call& call) {
    return {call.arg("x"), call.ints("perm")};
}

ShapeOf shapeOfInput(const Call& call) {
    return {call.arg("x")};
}

Concatenate concatenate(const Call& call) {
    return {call.list("values"), call.integer("axis"), call.input(0).dtype, call.op().name == "stack"};
}

Split split(const Call& call) {
    if (call.has("split_sizes")) return {call.arg("x"), call.integer("axis"), integersIn(call, "split_sizes")};
    return splitEvenly(call.arg("x"), call.integer("axis"), call.outputCount());
}

Subscripts subscriptsOf(const Call& call) {
    return maskedSubscripts(integersIn(call, "begin"), integersIn(call, "end"), integersIn(call, "stride"),
                            call.ints("begin_mask"), call.ints("end_mask"), call.ints("squeeze_mask"));
}

Slice sliceByIndex(const Call& call) {
    return sliceBy(call.arg("x"), subscriptsOf(call));
}

Fact slicedByIndex(const Call& call) {
    return subscripted(call.arg("x"), subscriptsOf(call));
}

Slice sliceBySize(const Call& call) {
    return sliceByLengths(call.arg("x"), integersIn(call, "begin"), integersIn(call, "size"));
}

Gather gather(const Call& call) {
    if (call.integer("batch_dims", 0) != 0) throw NotCovered();
    return {call.arg("x"), call.arg("indices"), call.integer("axis", 0)};
}

Pad pad(const Call& call) {
    Pad op = paddedInPairs(call.arg("x"), integersIn(call, "pad"));
    const std::string_view mode = call.text("mode", "constant");
    op.mode = mode == "constant" ? Pad::Mode::Constant : mode == "reflect" ? Pad::Mode::Reflect : Pad::Mode::Edge;
    op.value = call.arg("constant_val", intFact(0));
    return op;
}

Repeat tile(const Call& call) {
    return {call.arg("x")};
}

Fact tileResult(const Call& call) {
    return tiled(call.arg("x"), integersIn(call, "reps"));
}

BlockShuffle moveBlocks(const Call& call) {
    const Str name = call.op().name;
    const bool isPixels = name.starts_with("pixel");
    const bool toImage = name == "pixel_shuffle" || name == "depth_to_space";
    const std::string_view block = !isPixels ? "block_size" : toImage ? "upscale_factor" : "downscale_factor";
    return {.input = call.arg("x"), .block = call.number(block), .toImage = toImage, .blocksOutermost = !isPixels};
}

Fill fill(const Call& call) {
    return {call.arg("value", intFact(0))};
}

Fact filled(const Call& call) {
    return tensorFact(storedDtype(call), call.has("ref_tensor") ? call.shape("ref_tensor") : integersIn(call, "shape"));
}

Range range(const Call& call) {
    return {call.arg("start"), call.arg("end"), call.arg("step")};
}

} // namespace

OperatorRows tensorRows() {
    const auto branch = [](const Call& call) { return call.results(runBranch(call, truthOf(call.arg("pred")))); };
    const auto loop = [](const Call& call) { return call.results(runWhile(call, call.inputs())); };
    return {
        {"identity", inferredAs<identity>()},
        {"cast constexpr_cast", inferredAs<cast>()},
        {"quantize dequantize", inferredAs<requantize>()},
        {"constexpr_*", Category::Quantization},
        {"reshape", inferredAs<reshape>()},
        {"flatten2d", inferredAs<flatten>()},
        {"squeeze", inferredAs<squeeze>()},
        {"expand_dims", inferredAs<expandDims>()},
        {"transpose", inferredAs<transpose>()},
        {"shape", castingSizes<shapeOfInput>()},
        {"concat stack", inferredAs<concatenate>()},
        {"split", inferredAs<split>()},
        {"slice_by_index", describedAs<sliceByIndex>().withShape(slicedByIndex)},
        {"slice_by_size", inferredAs<sliceBySize>()},
        {"gather", inferredAs<gather>()},
        {"pad", inferredAs<pad>()},
        {"tile", describedAs<tile>().withShape(tileResult)},
        {"pixel_shuffle pixel_unshuffle depth_to_space space_to_depth", shufflingBlocks<moveBlocks>()},
        {"fill", describedAs<fill>().withShape(filled)},
        {"fill_like", describedAs<fill>().withShape(filled).readingOnlyTypes()},
        {"range_1d", asRange<range>()},
        {"reverse* band_part slice_update scatter* read_state", keepingShape(Category::Tensor)},
        {"gather_along_axis non_maximum_suppression sliding_windows make_list list_* write_state", Category::Tensor},
        {"space_to_batch batch_to_space reshape_like", Category::Shape},
        {"random_*", drawingAtRandom()},
        {"cond", {.shape = branch, .branches = true, .category = Category::Control}},
        {"while_loop", {.shape = loop, .category = Category::Control}},
    };
}

} // namespace netlens::coreml::program_rules
