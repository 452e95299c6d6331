#include "formats/om/rules.h"

#include "core/base/text.h"
#include "formats/om/shape_rules.h"
#include "formats/om/windows.h"

#include <algorithm>

namespace netlens::om {
namespace operations {
namespace {

using namespace ops;

/// A value with the shape and layout that it had before compilation, so that FLOPs do not count the padding of blocked
/// layouts.
struct Logical {
    Fact fact;
    std::string_view layout;
};

Logical logicalOf(const Call& call, ValueId value) {
    const std::shared_ptr<const ValueFacts>& facts = call.model().values[value].facts;
    Logical logical{call.factOf(value), call.model().typeOf(value).layout};
    if (facts && !facts->originalShape.empty()) {
        Sizes& sizes = logical.fact.shape.emplace(facts->originalShape.begin(), facts->originalShape.end());
        std::ranges::replace(sizes, Int(-1), Int());
        logical.layout = facts->originalLayout;
    }
    if (logical.layout == "FRACTAL_NZ") logical.fact.shape.reset();
    return logical;
}

/// None if the node has no such input.
Logical logicalInput(const Call& call, std::size_t port) {
    const ValueId value = call.inputOfPort(port).source;
    return value != kNone ? logicalOf(call, value) : Logical{noneFact()};
}

Fact logicalResult(const Call& call) {
    Fact result = logicalOf(call, call.node().outputs.at(0).values.at(0)).fact;
    if (result.asShape().empty()) throw Undecided();
    return result;
}

/// HiAI names a blocked layout but keeps the NCHW shape.
Convolution convolutionOf(const Logical& input, const Logical& filter) {
    Convolution op{.input = input.fact, .filter = filter.fact, .channelsLast = input.layout.ends_with("HWC")};
    const std::size_t rank = filter.fact.asShape().size();
    require(rank >= 2);
    if (filter.layout.ends_with("CN")) op.filter = withAxesInOrder(op.filter, joined({-1, -2}, allAxes(rank - 2)));
    if (filter.layout.ends_with("HWC")) op.filter = withAxesInOrder(op.filter, withAxis(allAxes(rank - 1), 1, -1));
    return op;
}

/// HiAI's operators of the same names have other attributes, and a fused one may have none.
void readWindows(const Call& call, Convolution& op) {
    if (call.has("pad_mode") || !call.has("strides")) return;
    op.windows = ifKnown([&] { return windowsOf(call, sizesFrom(op.filter.asShape(), 2)); });
}

Convolution convolution(const Call& call) {
    Convolution op = convolutionOf(logicalInput(call, 0), logicalInput(call, 1));
    op.bias = logicalInput(call, 2).fact;
    op.groups = call.number("groups", call.number("group", 1));
    readWindows(call, op);
    return op;
}

Convolution depthwiseConvolution(const Call& call) {
    const auto [filter, layout] = logicalInput(call, 1);
    if (layout.size() != 4) throw Undecided();
    const Sizes kernel{filter.asShape().at(layout.find('H')), filter.asShape().at(layout.find('W'))};
    Convolution op = convolution(call);
    op.filter.shape = joined({floorDivide(product(filter.asShape()), product(kernel)), 1}, kernel);
    if (layout.ends_with("CN")) op.filter.order = withAxesInOrder(filter, {2, 3, 0, 1}).order;
    readWindows(call, op);
    op.groups = op.input.shape ? sizeAt(*op.input.shape, op.channelsLast ? -1 : 1) : Int();
    return op;
}

/// These operators order their inputs in several ways, so the image and the filter are told apart by which is a weight.
Convolution transposedConvolution(const Call& call) {
    std::vector<Logical> images;
    std::vector<Logical> filters;
    for (const Fact& stored : call.inputs()) {
        Logical input = logicalOf(call, stored.source);
        const bool isWeight = call.model().values[stored.source].tensor != kNone;
        if (input.fact.asShape().size() > 3) (isWeight ? filters : images).push_back(std::move(input));
    }
    if (images.size() != 1) throw Undecided();
    Convolution op = convolutionOf(images.front(), filters.at(0));
    op.groups = call.number("groups", call.number("group", 1));
    op.transposed = true;
    readWindows(call, op);
    return op;
}

/// Files sometimes misstate a filter's layout. As a check, the filter's first size must be among the sizes of the image
/// whose channels it should match.
template <auto Read>
Int convolutionFlops(const Call& call) {
    const Convolution op = Read(call);
    const Fact images = op.transposed ? op.input : logicalResult(call);
    const Sizes& filter = op.filter.asShape();
    if (images.asShape().size() != filter.size() || std::ranges::count(images.asShape(), filter.at(0)) == 0)
        throw Undecided();
    return flopsOf(op, images);
}

/// The second factor of a plain product may have further axes of size 1.
MatrixProduct matmul(const Call& call) {
    MatrixProduct op{logicalInput(call, 0).fact, logicalInput(call, 1).fact, logicalInput(call, 2).fact,
                     call.flag("transpose_x1") || call.flag("adj_x1"),
                     call.flag("transpose_x2") || call.flag("adj_x2")};
    const Sizes& right = op.right.asShape();
    const Sizes batch = call.op().name.starts_with("Batch") ? sizesBetween(right, 0, -2) : Sizes();
    const Sizes matrix = sizesFrom(right, std::ssize(batch));
    const Int columns = logicalResult(call).asShape().back();
    if (std::ranges::count(matrix, columns) == 0) throw Undecided();
    const Sizes shape = joined(batch, {floorDivide(product(matrix), columns), columns});
    op.right.shape = op.transposeRight ? transposedMatrices(shape) : shape;
    return op;
}

Linear fullyConnected(const Call& call) {
    Linear op{logicalInput(call, 0).fact, logicalInput(call, 1).fact, logicalInput(call, 2).fact,
              call.flag("transpose")};
    const Int outputs = sizeAt(op.weight.asShape(), op.transposeWeight ? 1 : 0);
    const Int inputs = floorDivide(product(op.weight.asShape()), outputs);
    const Sizes result = logicalResult(call).asShape();
    if (result.size() > 4 || std::ranges::count(result, outputs) == 0) throw Undecided();
    op.weight.shape = op.transposeWeight ? Sizes{inputs, outputs} : Sizes{outputs, inputs};
    op.input.shape = Sizes{floorDivide(product(result), outputs), inputs};
    return op;
}

template <auto Read>
Int logicalFlops(const Call& call) {
    return flopsOf(Read(call), logicalResult(call));
}

Elementwise elementwise(const Call& call) {
    Elementwise op{functionOf(call), {}, call.input(0).dtype};
    for (const Fact& stored : call.inputs()) op.operands.push_back(logicalOf(call, stored.source).fact);
    return op;
}

OperatorRules ofElements(Function function) {
    return describedAs<elementwise>(function).withShape(ifAsAuthored<broadcastShape>);
}

} // namespace
} // namespace operations

ops::OperatorRows operationRows() {
    using namespace operations;
    using enum Function;
    const OperatorRules plainConvolution = describedAs<convolution>().withFlops(convolutionFlops<convolution>);
    const OperatorRules linear = describedAs<fullyConnected>().withFlops(logicalFlops<fullyConnected>);
    return {
        {"Conv2D Conv3D", plainConvolution.withShape(ifAsAuthored<convolutionShape>)},
        {"Convolution ConvolutionDepthwise", plainConvolution},
        {"QuantConv2D QuantizedConvolution", plainConvolution.asFused()},
        {"DepthwiseConv2D", describedAs<depthwiseConvolution>()
                                .withFlops(logicalFlops<depthwiseConvolution>)
                                .withShape(ifAsAuthored<convolutionShape>)},
        {"ConvTranspose Deconvolution Conv2DTranspose Conv2DTransposeD Conv2DBackpropInput Conv2DBackpropInputD",
         describedAs<transposedConvolution>()
             .withFlops(convolutionFlops<transposedConvolution>)
             .withShape(ifAsAuthored<transposedConvolutionShape>)},
        {"MatMul MatMulV2 MatMulV3 BatchMatMul BatchMatMulV2 BatchMatMulV3",
         describedAs<matmul>().withFlops(logicalFlops<matmul>).withShape(ifAsAuthored<productShape>)},
        {"FullyConnection", linear},
        {"QuantizedFullyConnection", linear.asFused()},
        {"Add AddV2", ofElements(Add)},
        {"Sub", ofElements(Subtract)},
        {"Mul", ofElements(Multiply)},
        {"RealDiv", ofElements(Divide)},
        {"Minimum", ofElements(Minimum)},
        {"Maximum", ofElements(Maximum)},
        {"Neg", ofElements(Negate)},
        {"Abs", ofElements(Abs)},
        {"Square", ofElements(Square)},
        {"Sqrt", ofElements(SquareRoot)},
        {"Rsqrt", ofElements(InverseSquareRoot)},
        {"Erf", ofElements(Erf)},
        {"Relu", ofElements(Relu)},
        {"Sigmoid", ofElements(Sigmoid)},
        {"Tanh", ofElements(Tanh)},
        {"If StatelessIf Case StatelessCase", {.branches = true, .category = Category::Control}},
        {"Switch RefSwitch SwitchN StreamSwitch StreamSwitchN", {.skipsNodes = true, .category = Category::Control}},
        {"NextIteration RefNextIteration LoopCond", {.repeatsNodes = true, .category = Category::Control}},
    };
}

} // namespace netlens::om
