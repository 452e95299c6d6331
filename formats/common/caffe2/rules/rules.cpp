#include "formats/common/caffe2/rules/rules.h"

#include "core/analysis/shapes/geometry.h"

#include <algorithm>

namespace netlens::caffe2 {
namespace tensors {
namespace {

using namespace shapes;

Fact firstResult(const Call& call, Sizes shape) {
    return call.results({tensorFact(call.input(0).dtype, std::move(shape))});
}

Fact sameType(const Call& call) {
    const Fact input = call.input(0);
    return input.isTensor() ? call.results({tensorFact(input.dtype, input.shape)}) : Fact();
}

Fact quantized(const Call& call) {
    return tensorFact(dtypeNamed("quint8"), call.input(0).shape);
}

Fact dequantized(const Call& call) {
    return tensorFact(dtypeNamed("float32"), call.input(0).shape);
}

/// With `broadcast` set, the second input is stretched to the first in Caffe2's old way; else numpy's rules hold.
Sizes combinedShape(const Call& call) {
    const Sizes first = call.input(0).asShape();
    return call.flag("broadcast") ? first : broadcast(first, call.input(1).asShape());
}

Fact arithmetic(const Call& call) {
    return firstResult(call, combinedShape(call));
}

Fact comparison(const Call& call) {
    return tensorFact(dtypeNamed("bool"), combinedShape(call));
}

Fact fullyConnected(const Call& call) {
    const Sizes input = call.input(0).asShape();
    const Sizes weight = call.input(1).asShape();
    const std::int64_t axis = axisOf(call.integer("axis", 1), input.size());
    const std::int64_t weightAxis = axisOf(call.integer("axis_w", 1), weight.size());
    Int outputs = product(sizesBetween(weight, 0, weightAxis));
    Int inputs = product(sizesFrom(weight, weightAxis));
    if (call.op().name == "FCTransposed") std::swap(inputs, outputs);
    requireEqual(product(sizesFrom(input, axis)), inputs);
    return firstResult(call, joined(sizesBetween(input, 0, axis), {outputs}));
}

Int fullyConnectedFlops(const Call& call) {
    return productFlops(sizesBetween(call.outputShape(), 0, -1), product(call.input(1).asShape()));
}

Sizes asMatrix(const Sizes& shape, std::int64_t axis) {
    return {product(sizesBetween(shape, 0, axis)), product(sizesFrom(shape, axis))};
}

Sizes factor(const Call& call, std::size_t index) {
    Sizes shape = call.input(index).asShape();
    if (call.op().name == "MatMul") shape = asMatrix(shape, call.integer(index == 0 ? "axis_a" : "axis_b", 1));
    if (call.flag(index == 0 ? "trans_a" : "trans_b") && shape.size() > 1) std::swap(shape.back(), shape.end()[-2]);
    return shape;
}

Fact matmul(const Call& call) {
    const Sizes shape = matrixProduct(factor(call, 0), factor(call, 1));
    return firstResult(call, shape.empty() ? Sizes{1} : shape);
}

Int matmulFlops(const Call& call) {
    return productFlops(call.outputShape(), sizeAt(factor(call, 0), -1));
}

std::int64_t joiningAxis(const Call& call) {
    const bool last = call.text("order", call.op().name.starts_with("Int8") ? "NHWC" : "NCHW") == "NHWC";
    return call.integer("axis", last ? 3 : 1);
}

Fact concat(const Call& call) {
    const std::int64_t axis = joiningAxis(call);
    std::vector<Sizes> shapes;
    for (const Fact& input : call.inputs()) {
        shapes.push_back(call.flag("add_axis") ? withAxis(input.asShape(), axis, 1) : input.asShape());
    }
    return call.results({tensorFact(call.input(0).dtype, concatenated(shapes, axis)),
                         tensorFact(dtypeNamed("int32"), Sizes{std::ssize(shapes)})});
}

Fact split(const Call& call) {
    const Fact input = call.input(0);
    const std::int64_t axis = joiningAxis(call);
    const std::size_t count = call.outputCount();
    const Sizes equal(count, floorDivide(sizeAt(input.asShape(), axis), static_cast<std::int64_t>(count)));
    Facts pieces;
    for (const Int& length : call.input(1).isNone() ? call.ints("split", equal) : call.input(1).asInts()) {
        pieces.push_back(tensorFact(input.dtype, call.flag("add_axis") ? withoutAxis(input.asShape(), axis)
                                                                       : withSize(input.asShape(), axis, length)));
    }
    return call.results(std::move(pieces));
}

Fact shapeTensor(const Sizes& shape) {
    Fact result = tensorFact(dtypeNamed("int64"), Sizes{std::ssize(shape)});
    result.items = intListFact(shape).items;
    return result;
}

Fact shapeOfInput(const Call& call) {
    return call.has("axes") ? Fact() : shapeTensor(call.input(0).asShape());
}

Fact reshape(const Call& call) {
    const Fact input = call.input(0);
    Sizes target = call.input(1).isNone() ? call.arg("shape").asInts() : call.input(1).asInts();
    for (std::size_t axis = 0; axis < target.size(); ++axis) {
        if (target[axis].is(0)) target[axis] = input.asShape().at(axis);
    }
    Fact old = shapeTensor(input.asShape());
    if (!call.input(1).isNone()) old.dtype = call.input(1).dtype;
    return call.results({tensorFact(input.dtype, reshaped(input.asShape(), std::move(target))), old});
}

Fact flatten(const Call& call) {
    return firstResult(call, asMatrix(call.input(0).asShape(), call.integer("axis", 1)));
}

Fact flattenToVector(const Call& call) {
    return firstResult(call, {product(call.input(0).asShape())});
}

Fact transpose(const Call& call) {
    const Sizes shape = call.input(0).asShape();
    const Sizes order = call.ints("axes");
    return firstResult(call, order.empty() ? Sizes(shape.rbegin(), shape.rend()) : permuted(shape, order));
}

Fact squeeze(const Call& call) {
    return firstResult(call, reduced(call.input(0).asShape(), call.ints("dims"), false));
}

Fact expandDims(const Call& call) {
    Sizes shape = call.input(0).asShape();
    Sizes axes = call.ints("dims");
    std::ranges::sort(axes, {}, &Int::value);
    axes.erase(std::unique(axes.begin(), axes.end()), axes.end());
    for (const Int& axis : axes) shape = withAxis(std::move(shape), axis.value(), 1);
    return firstResult(call, std::move(shape));
}

/// Negative bounds count from one past the end, so -1 takes everything.
Fact slice(const Call& call) {
    Sizes shape = call.input(0).asShape();
    const bool asInputs = !call.input(1).isNone();
    const Sizes starts = asInputs ? call.input(1).asInts() : call.ints("starts");
    const Sizes ends = asInputs ? call.input(2).asInts() : call.ints("ends");
    for (std::size_t axis = 0; axis < starts.size(); ++axis) {
        Int& size = shape.at(axis);
        const auto place = [&](const Int& bound) {
            return bound.value() < 0 ? size + (bound + 1)
                   : size.known()    ? std::min(bound.value(), size.value())
                                     : Int();
        };
        size = place(ends.at(axis)) - (starts[axis].is(0) ? 0 : place(starts[axis]));
    }
    return firstResult(call, std::move(shape));
}

Fact gather(const Call& call) {
    if (call.flag("match_outer")) return {};
    const Sizes data = call.input(0).asShape();
    const std::int64_t axis = axisOf(call.integer("axis", call.op().name == "BatchGather" ? 1 : 0), data.size());
    return firstResult(call,
                       joined(joined(sizesBetween(data, 0, axis), call.input(1).asShape()), sizesFrom(data, axis + 1)));
}

Fact pooledRows(const Call& call) {
    const Sizes table = call.input(0).asShape();
    return tensorFact(dtypeNamed("float32"), withSize(table, 0, sizeAt(call.inputs().back().asShape(), 0)));
}

Fact reduction(const Call& call) {
    const Sizes shape = call.input(0).asShape();
    const Sizes axes = call.ints("axes");
    const bool keep = call.flag("keepdims", true);
    return firstResult(call, axes.empty() ? Sizes(keep ? shape.size() : 0, 1) : reduced(shape, axes, keep));
}

/// The body overwrites the blobs that it reads, so what enters the first round says nothing of the next.
Fact loop(const Call& /*call*/) {
    return {};
}

RuleRows tensorRules() {
    return {
        {"Relu PRelu LeakyRelu Elu Selu Gelu Sigmoid HardSigmoid Tanh Softmax Softplus Softsign Swish Clip Exp Log "
         "Sqrt "
         "Rsqrt Sqr Abs Negative Sin Cos Pow Scale Dropout SpatialBN InstanceNorm GroupNorm LayerNorm AffineChannel "
         "LRN "
         "Normalize ChannelShuffle Sum SumRelu AddRelu Max Min Mean WeightedSum Copy Alias AliasWithName StopGradient "
         "CopyCPUToGPU CopyGPUToCPU EnsureCPUOutput",
         {sameType}},
        {"Quantize", {quantized}},
        {"Dequantize", {dequantized}},
        {"Add Sub Mul Div", {arithmetic}},
        {"EQ NE LT LE GT GE And Or Xor", {comparison}},
        {"FC FCTransposed", {fullyConnected, fullyConnectedFlops}},
        {"MatMul BatchMatMul", {matmul, matmulFlops}},
        {"Concat", {concat}},
        {"Split", {split}},
        {"Shape", {shapeOfInput}},
        {"Reshape", {reshape}},
        {"Flatten", {flatten}},
        {"FlattenToVec", {flattenToVector}},
        {"Transpose", {transpose}},
        {"Squeeze", {squeeze}},
        {"ExpandDims", {expandDims}},
        {"Slice", {slice}},
        {"Gather BatchGather", {gather}},
        {"SparseLengthsSum SparseLengthsMean SparseLengthsWeightedSum", {pooledRows}},
        {"ReduceSum ReduceMean ReduceMax ReduceMin", {reduction}},
        {"If", {.branches = true}},
        {"While", {loop}},
        {"Do", {.runsOnce = true}},
    };
}

} // namespace
} // namespace tensors

const OperatorRules* operatorRules(std::string_view name) {
    static const shapes::RuleTable kTable{imageRules(), tensors::tensorRules()};
    return kTable.find(name);
}

} // namespace netlens::caffe2
