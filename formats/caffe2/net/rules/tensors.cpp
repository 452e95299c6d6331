#include "formats/caffe2/net/rules/rules.h"

#include <algorithm>

// Products, changes of layout, and control flow.
namespace netlens::caffe2 {
namespace tensors {
namespace {

using namespace ops;

Sizes asMatrix(const Sizes& shape, std::int64_t axis) {
    return {product(sizesBetween(shape, 0, axis)), product(sizesFrom(shape, axis))};
}

/// Input and weight are flattened from an axis on.
Linear fullyConnected(const Call& call) {
    Linear op{call.input(0), call.input(1), call.input(2), call.op().name == "FCTransposed"};
    op.weight.shape = asMatrix(op.weight.asShape(), call.integer("axis_w", 1));
    if (const std::optional<Sizes> input = op.input.shape) {
        const std::int64_t axis = axisOf(call.integer("axis", 1), input->size());
        op.input.shape = joined(sizesBetween(*input, 0, axis), {product(sizesFrom(*input, axis))});
    }
    return op;
}

MatrixProduct batchMatmul(const Call& call) {
    return {call.input(0), call.input(1), noneFact(), call.flag("trans_a"), call.flag("trans_b")};
}

/// The product of two vectors has one axis.
Fact batchMatmulResult(const Call& call) {
    const Fact result = resultOf(batchMatmul(call));
    return result.asShape().empty() ? tensorFact(result.dtype, Sizes{1}) : result;
}

MatrixProduct matmul(const Call& call) {
    MatrixProduct op = batchMatmul(call);
    op.left.shape = asMatrix(op.left.asShape(), call.integer("axis_a", 1));
    op.right.shape = asMatrix(op.right.asShape(), call.integer("axis_b", 1));
    return op;
}

std::int64_t joiningAxis(const Call& call) {
    return call.integer("axis", hasChannelsLast(call) ? 3 : 1);
}

Concatenate concat(const Call& call) {
    return {call.inputs(), joiningAxis(call), call.input(0).dtype, call.flag("add_axis")};
}

/// A second result lists the length of each input.
Fact concatResults(const Call& call) {
    const Concatenate op = concat(call);
    return call.results({resultOf(op), tensorFact(dtypeNamed("int32"), Sizes{std::ssize(op.inputs)})});
}

Split split(const Call& call) {
    const Fact input = call.input(0);
    const std::int64_t axis = joiningAxis(call);
    const std::size_t count = call.outputCount();
    const Sizes equal(count, floorDivide(sizeAt(input.asShape(), axis), static_cast<std::int64_t>(count)));
    return {input, axis, call.input(1).isNone() ? call.ints("split", equal) : call.input(1).asInts(),
            call.flag("add_axis")};
}

Identity identity(const Call& call) {
    return {call.input(0)};
}

ShapeOf shapeOfInput(const Call& call) {
    if (call.has("axes")) throw Undecided();
    return {call.input(0)};
}

/// A size of 0 keeps the input's.
Reshape reshape(const Call& call) {
    Reshape op{call.input(0), call.input(1).isNone() ? call.arg("shape").asInts() : call.input(1).asInts()};
    for (std::size_t axis = 0; axis < op.shape.size(); ++axis) {
        if (op.shape[axis].is(0)) op.shape[axis] = op.input.asShape().at(axis);
    }
    return op;
}

/// A second result is the old shape.
Fact reshapeResults(const Call& call) {
    Fact old = resultOf(ShapeOf{call.input(0)});
    if (!call.input(1).isNone()) old.dtype = call.input(1).dtype;
    return call.results({resultOf(reshape(call)), old});
}

Reshape flatten(const Call& call) {
    return {call.input(0), asMatrix(call.input(0).asShape(), call.integer("axis", 1))};
}

Reshape flattenToVector(const Call& call) {
    return {call.input(0), {product(call.input(0).asShape())}};
}

Reshape squeeze(const Call& call) {
    return {call.input(0), reduced(call.input(0).asShape(), call.ints("dims"), false)};
}

Reshape expandDims(const Call& call) {
    return {call.input(0), withUnitAxes(call.input(0).asShape(), call.ints("dims"))};
}

Transpose transpose(const Call& call) {
    Transpose op{call.input(0), call.ints("axes")};
    if (!op.order.empty()) return op;
    op.order = allAxes(op.input.asShape().size());
    std::ranges::reverse(op.order);
    return op;
}

/// Negative bounds count from one past the end, so -1 takes everything.
Slice slice(const Call& call) {
    const bool asInputs = !call.input(1).isNone();
    const Sizes starts = asInputs ? call.input(1).asInts() : call.ints("starts");
    const Sizes ends = asInputs ? call.input(2).asInts() : call.ints("ends");
    const auto asInPython = [](const Int& bound) {
        return bound.is(-1) ? INT64_MAX : bound.value() < 0 ? bound + 1 : bound;
    };
    Slice op{call.input(0)};
    for (std::int64_t axis = 0; axis < std::ssize(starts); ++axis) {
        op.ranges.push_back({axis, asInPython(starts[axis]), asInPython(ends.at(axis))});
    }
    return op;
}

template <std::int64_t kDefaultAxis>
Gather gather(const Call& call) {
    if (call.flag("match_outer")) throw Undecided();
    return {call.input(0), call.input(1), call.integer("axis", kDefaultAxis)};
}

Fact pooledRows(const Call& call) {
    const Sizes table = call.input(0).asShape();
    return tensorFact(kFloat32, withSize(table, 0, sizeAt(call.inputs().back().asShape(), 0)));
}

/// The body overwrites the blobs that it reads, so what enters the first round says nothing of the next.
Fact loop(const Call& /*call*/) {
    return {};
}

} // namespace
} // namespace tensors

ops::OperatorRows tensorRules() {
    using namespace tensors;
    return {
        {"FC FCTransposed", inferredAs<fullyConnected>()},
        {"MatMul", inferredAs<matmul>()},
        {"BatchMatMul", inferredAs<batchMatmul>().withShape(batchMatmulResult)},
        {"Concat", describedAs<concat>().withShape(concatResults)},
        {"Split", inferredAs<split>()},
        {"Copy Alias AliasWithName StopGradient CopyCPUToGPU CopyGPUToCPU EnsureCPUOutput", inferredAs<identity>()},
        {"Shape", inferredAs<shapeOfInput>()},
        {"Reshape", describedAs<reshape>().withShape(reshapeResults)},
        {"Flatten", inferredAs<flatten>()},
        {"FlattenToVec", inferredAs<flattenToVector>()},
        {"Squeeze", inferredAs<squeeze>()},
        {"ExpandDims", inferredAs<expandDims>()},
        {"Transpose", inferredAs<transpose>()},
        {"Slice", inferredAs<slice>()},
        {"Gather", inferredAs<gather<0>>()},
        {"BatchGather", inferredAs<gather<1>>()},
        {"SparseLengthsSum SparseLengthsMean SparseLengthsWeightedSum",
         {.shape = pooledRows, .category = Category::Embedding}},
        {"If", {.branches = true}},
        {"While", {loop}},
        {"Do", {.runsOnce = true, .category = Category::Control}},
    };
}

} // namespace netlens::caffe2
