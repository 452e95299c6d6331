#include "core/operations/arithmetic.h"
#include "core/operations/control.h"
#include "formats/openvino/elements.h"
#include "formats/openvino/rules/rules.h"

#include <algorithm>

namespace netlens::openvino {
namespace tensor_rules {
namespace {

using namespace layers;

Cast convert(const Call& call) {
    return {operand(call, 0), knownDtype(call.text("destination_type")).value_or(storedDtype(call))};
}

/// Before IR version 10 there may be no input for the shape, and a 0 always stands for the input's size.
Reshape reshape(const Call& call) {
    const Sizes shape = call.input(1).isNone() ? call.outputShape() : integersAt(call, 1);
    return reshapedTo(operand(call, 0), shape, call.flag("special_zero", true));
}

Reshape squeeze(const Call& call) {
    return squeezed(operand(call, 0), integersAt(call, 1));
}

Reshape unsqueeze(const Call& call) {
    return {operand(call, 0), withUnitAxes(operand(call, 0).asShape(), integersAt(call, 1))};
}

Transpose permute(const Call& call) {
    return {operand(call, 0), call.ints("order")};
}

Expand broadcastTo(const Call& call) {
    const std::string_view mode = call.text("mode", "numpy");
    if (mode != "numpy" && mode != "bidirectional") throw NotCovered();
    const Fact input = operand(call, 0);
    return {input, mode == "numpy" ? integersAt(call, 1) : broadcast(input.asShape(), integersAt(call, 1))};
}

ShapeOf shapeOfInput(const Call& call) {
    return {operand(call, 0)};
}

Fact range(const Call& call) {
    return rangeResult(rangeOfInputs(call), storedDtype(call));
}

Concatenate concat(const Call& call) {
    return {call.inputs(), call.integer("axis", 1), call.input(0).dtype};
}

Split split(const Call& call) {
    // Before IR version 10, only the stored results tell the lengths.
    if (call.input(1).isNone()) throw NotCovered();
    return splitEvenly(operand(call, 0), axisAt(call, 1), call.outputCount());
}

Split splitByLengths(const Call& call) {
    return splitInto(operand(call, 0), axisAt(call, 1), integersAt(call, 2));
}

Slice slice(const Call& call) {
    const Sizes starts = integersAt(call, 1);
    const Sizes ends = integersAt(call, 2);
    const Sizes steps = integersAt(call, 3);
    const Sizes axes = call.input(4).isNone() ? allAxes(starts.size()) : integersAt(call, 4);
    if (starts.empty()) throw NotCovered();
    Slice op{operand(call, 0)};
    for (std::size_t index = 0; index < starts.size(); ++index)
        op.ranges.push_back({axes.at(index).value(), starts[index], ends.at(index), steps.at(index)});
    return op;
}

/// A mask is a list, which may be short. Before IR version 10, `begin_mask` and `end_mask` have the opposite sense,
/// which is not covered.
bool hasBit(const Call& call, std::string_view mask, std::size_t entry) {
    if (call.op().version == 0) throw NotCovered();
    const Sizes bits = call.ints(mask);
    return entry < bits.size() && bits[entry].is(1);
}

Gather gather(const Call& call) {
    if (call.flag("batch_dims")) throw NotCovered();
    return {operand(call, 0), operand(call, 1), call.integer("axis")};
}

Pad pad(const Call& call) {
    using enum Pad::Mode;
    const std::string_view mode = call.text("pad_mode", "constant");
    Pad op{operand(call, 0), call.ints("pads_begin"), call.ints("pads_end")};
    op.mode = mode == "constant" ? Constant : mode == "reflect" ? Reflect : mode == "edge" ? Edge : Other;
    op.value = call.arg("pad_value", intFact(0));
    return op;
}

Fact branch(const Call& call) {
    return call.results(runBranch(call, truthOf(call.input(0).scalar())));
}

} // namespace
} // namespace tensor_rules

ops::OperatorRows tensorRows() {
    using namespace tensor_rules;
    return {
        {"Identity", asIdentity()},
        {"Convert ConvertLike", inferredAs<convert>()},
        {"Reshape Flatten", inferredAs<reshape>()},
        {"Squeeze", inferredAs<squeeze>()},
        {"Unsqueeze", inferredAs<unsqueeze>()},
        {"Transpose", inferredAs<transposeOfInputs>()},
        {"Permute", inferredAs<permute>()},
        {"Broadcast", inferredAs<broadcastTo>()},
        {"ShapeOf", castingSizes<shapeOfInput>()},
        {"ShuffleChannels", keepingShape(Category::Shape)},
        {"SpaceToBatch BatchToSpace ReorgYolo", Category::Shape},
        {"Range", describedAs<rangeOfInputs>().withShape(range)},
        {"Concat", inferredAs<concat>()},
        {"Split", inferredAs<split>()},
        {"VariadicSplit", inferredAs<splitByLengths>()},
        {"Slice", inferredAs<slice>()},
        {"StridedSlice", asStridedSlice<hasBit>()},
        {"Gather", inferredAs<gather>()},
        {"Pad", inferredAs<pad>()},
        {"Tile", asTile()},
        {"ScatterUpdate ScatterNDUpdate ScatterElementsUpdate Roll Reverse ReverseSequence",
         keepingShape(Category::Tensor)},
        {"RandomUniform Multinomial", drawingAtRandom()},
        {"PriorBox* DetectionOutput Proposal RegionYolo *Nms NMS* CTC* Experimental* ReadValue Assign Memory",
         Category::Tensor},
        {"EmbeddingBag* EmbeddingSegments*", Category::Embedding},
        {"If", {.shape = branch, .branches = true}},
        {"TensorIterator", Category::Control},
    };
}

} // namespace netlens::openvino
