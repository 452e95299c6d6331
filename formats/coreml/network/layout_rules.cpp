#include "core/operations/arithmetic.h"
#include "formats/common/rules/subscripts.h"
#include "formats/coreml/network/rules.h"

// Layers that make, move, join or select elements.
namespace netlens::coreml::layer_rules {
namespace {

using namespace ops;
using namespace rules;

/// A tensor's elements as sizes. A neural network stores all constants as floats, even sizes.
Sizes sizesIn(const Fact& tensor) {
    if (!tensor.items) return integersOf(tensor);
    Sizes sizes;
    for (const Fact& item : *tensor.items) sizes.push_back(wholeOf(item));
    return sizes;
}

/// The shape that a layer is to give: its attribute `targetShape`, or else its last input. Of that, a layer named
/// `...Like` takes the shape, and any other the elements.
Sizes targetShape(const Call& call) {
    if (call.has("targetShape")) return call.ints("targetShape");
    const Fact last = call.inputOfPort(call.node().inputs.size() - 1);
    return call.op().name.ends_with("Like") ? last.asShape() : sizesIn(last);
}

Identity copy(const Call& call) {
    return {operand(call)};
}

/// The input of `flatten`, with the channels moved to the end if its mode says so.
Fact imageInOrder(const Call& call) {
    Fact input = operand(call);
    if (call.text("mode") != "CHANNEL_LAST" || input.asShape().size() != call.input(0).asShape().size()) return input;
    const std::int64_t rank = std::ssize(input.asShape());
    return withAxesInOrder(input, joined(sizesBetween(allAxes(rank), 0, -3), {rank - 2, rank - 1, rank - 3}));
}

Reshape flatten(const Call& call) {
    const Sizes shape = operand(call).asShape();
    return {imageInOrder(call), joined(sizesBetween(shape, 0, -3), {product(sizesFrom(shape, -3)), 1, 1})};
}

/// `targetShape` is [channels, height, width], or has the length of the sequence before those.
Reshape reshapeImage(const Call& call) {
    const Sizes shape = operand(call).asShape();
    Sizes target = call.ints("targetShape");
    if (target.size() == 3) target = joined(sizesBetween(shape, 0, -3), target);
    if (target.size() == 4 && shape.size() == 5) target = withAxis(target, 1, shape[1]);
    return {operand(call), target};
}

Reshape reshape(const Call& call) {
    Reshape op{operand(call), targetShape(call)};
    for (std::size_t axis = 0; call.op().name == "rankPreservingReshape" && axis < op.shape.size(); ++axis) {
        if (op.shape[axis].is(0)) op.shape[axis] = op.input.asShape().at(axis);
    }
    return op;
}

Reshape flattenToMatrix(const Call& call) {
    return flattenedToMatrix(operand(call), call.integer("axis", 0));
}

Reshape squeeze(const Call& call) {
    const Sizes axes = call.ints("axes");
    Reshape op = squeezed(operand(call), call.flag("squeezeAll") ? Sizes() : axes);
    if (op.shape.empty()) op.shape = {1};
    return op;
}

Reshape expandDims(const Call& call) {
    return {operand(call), withUnitAxes(operand(call).asShape(), call.ints("axes"))};
}

Transpose transpose(const Call& call) {
    return {operand(call), call.ints("axes")};
}

/// `axis` orders [sequence, channels, height, width]. An input of five axes has the batch second, where it stays.
Transpose permute(const Call& call) {
    Transpose op{operand(call), call.ints("axis", allAxes(4))};
    if (op.input.asShape().size() == 4) return op;
    if (op.input.asShape().size() != 5) throw NotCovered();
    for (Int& axis : op.order) axis = axis.is(0) ? axis : axis + 1;
    op.order = withAxis(op.order, 1, 1);
    return op;
}

Expand broadcastTo(const Call& call) {
    return {operand(call), broadcast(operand(call).asShape(), targetShape(call))};
}

ShapeOf shapeOfOperand(const Call& call) {
    return {operand(call)};
}

Concatenate concatenate(const Call& call) {
    const Str name = call.op().name;
    Concatenate op{.inputs = operands(call), .dtype = kFloat32, .addsAxis = name == "stack"};
    if (name == "concat") {
        op.axis = call.flag("sequenceConcat") ? 0 : -3;
    } else {
        op.axis = call.integer("axis", 0);
    }
    return op;
}

Split split(const Call& call) {
    const std::int64_t axis = call.op().name == "split" ? -3 : call.integer("axis", 0);
    if (call.has("splitSizes")) return {operand(call), axis, call.ints("splitSizes")};
    return splitEvenly(operand(call), axis, call.outputCount());
}

Slice sliceImage(const Call& call) {
    const std::string_view name = call.text("axis", "CHANNEL_AXIS");
    const std::int64_t axis = name == "CHANNEL_AXIS" ? -3 : name == "HEIGHT_AXIS" ? -2 : -1;
    return {operand(call),
            {{axis, call.number("startIndex", 0), call.number("endIndex", 0), call.number("stride", 1)}}};
}

Subscripts subscriptsOf(const Call& call) {
    return maskedSubscripts(call.ints("beginIds"), call.ints("endIds"), call.ints("strides"), call.ints("beginMasks"),
                            call.ints("endMasks"), call.ints("squeezeMasks"));
}

Slice slice(const Call& call) {
    return sliceBy(operand(call), subscriptsOf(call));
}

Fact sliced(const Call& call) {
    const Fact result = subscripted(operand(call), subscriptsOf(call));
    return result.asShape().empty() ? resultOf(Reshape{result, {1}}) : result;
}

/// With a second input, the result has that one's size.
Slice crop(const Call& call) {
    const Sizes shape = operand(call).asShape();
    const Sizes border = borderOf(call.attribute("cropAmounts"));
    Slice op{operand(call)};
    for (const std::int64_t axis : {-2, -1}) {
        if (call.has("input1")) {
            const Int start = sizeAt(call.ints("offset", {0, 0}), axis);
            op.ranges.push_back({axis, start, start + sizeAt(operand(call, 1).asShape(), axis)});
        } else {
            op.ranges.push_back({axis, sizeAt(border, 2 * axis), sizeAt(shape, axis) - sizeAt(border, 2 * axis + 1)});
        }
    }
    return op;
}

Gather gather(const Call& call) {
    return {operand(call), operand(call, 1), call.integer("axis", 0)};
}

Pad padImage(const Call& call) {
    Pad op = paddedInPairs(operand(call), borderOf(call.attribute("paddingAmounts")));
    op.value = settingAt(call, "constant", {"value"});
    if (call.attribute("reflection") != nullptr) op.mode = Pad::Mode::Reflect;
    if (call.attribute("replication") != nullptr) op.mode = Pad::Mode::Edge;
    return op;
}

/// The amounts are a setting or a second input. With `padToGivenOutputSizeMode`, an amount other than 0 is the size to
/// reach by padding on that side.
Pad pad(const Call& call) {
    Pad op = paddedInPairs(operand(call), call.has("input1") ? sizesIn(call.input(1)) : call.ints("padAmounts"));
    op.value = settingAt(call, "value");
    for (std::size_t axis = 0; call.flag("padToGivenOutputSizeMode") && axis < op.before.size(); ++axis) {
        for (Int* amount : {&op.before[axis], &op.after[axis]}) {
            if (!amount->is(0)) *amount = maximum(*amount - op.input.asShape().at(axis), 0);
        }
    }
    return op;
}

BlockShuffle reorganize(const Call& call) {
    const std::string_view mode = call.text("mode");
    // The default mode, SPACE_TO_DEPTH, is left out of the file.
    return {.input = operand(call),
            .block = call.number("blockSize"),
            .toImage = !mode.empty(),
            .blocksOutermost = mode != "PIXEL_SHUFFLE"};
}

Repeat tile(const Call& call) {
    return {operand(call)};
}

Fact tileResult(const Call& call) {
    return tiled(operand(call), call.ints("reps"));
}

Fill fill(const Call& call) {
    return {settingAt(call, "value")};
}

Fact filled(const Call& call) {
    return tensorFact(kFloat32, targetShape(call));
}

} // namespace

OperatorRows layoutRows() {
    return {
        {"copy", inferredAs<copy>()},
        {"flatten", inferredAs<flatten>()},
        {"reshape", inferredAs<reshapeImage>()},
        {"reshapeStatic reshapeDynamic reshapeLike rankPreservingReshape", inferredAs<reshape>()},
        {"flattenTo2D", inferredAs<flattenToMatrix>()},
        {"squeeze", inferredAs<squeeze>()},
        {"expandDims", inferredAs<expandDims>()},
        {"transpose", inferredAs<transpose>()},
        {"permute", inferredAs<permute>()},
        {"broadcastTo*", inferredAs<broadcastTo>()},
        {"getShape", inferredAs<shapeOfOperand>().readingOnlyTypes()},
        {"concat concatND stack", inferredAs<concatenate>()},
        {"split splitND", inferredAs<split>()},
        {"slice", inferredAs<sliceImage>()},
        {"sliceStatic", describedAs<slice>().withShape(sliced)},
        {"crop", inferredAs<crop>()},
        {"gather", inferredAs<gather>()},
        {"padding", inferredAs<padImage>()},
        {"constantPad", inferredAs<pad>()},
        {"reorganizeData", shufflingBlocks<reorganize>()},
        {"tile", describedAs<tile>().withShape(tileResult)},
        {"fillLike", describedAs<fill>().withShape(filled).readingOnlyTypes()},
        {"fillStatic fillDynamic", describedAs<fill>().withShape(filled)},
        {"scatter* reverse* *Triangular matrixBandPart", {.shape = likeOperand, .category = Category::Tensor}},
        {"gatherAlongAxis range* sliceDynamic sliceBySize slidingWindows sequenceRepeat whereNonZero "
         "*onMaximumSuppression featureVectorizer dictVectorizer arrayFeatureExtractor oneHotEncoder "
         "categoricalMapping imputer",
         Category::Tensor},
        {"glm* supportVector* treeEnsemble* kNearestNeighborsClassifier bayesianProbitRegressor", Category::Layer},
        {"scaler normalizer", Category::Normalization},
    };
}

} // namespace netlens::coreml::layer_rules
