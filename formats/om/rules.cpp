#include "formats/om/rules.h"

#include "core/analysis/shapes/geometry.h"
#include "core/analysis/shapes/rules.h"
#include "core/base/text.h"

#include <algorithm>

namespace netlens::om {
namespace flops {
namespace {

using namespace shapes;

/// A value as its author saw it: FLOPs do not count the padding of blocked layouts.
struct Logical {
    Sizes shape;
    std::string_view layout;
};

Logical logicalOf(const Call& call, ValueId value) {
    const std::shared_ptr<const ValueFacts>& facts = call.model().values[value].facts;
    if (!facts || facts->originalShape.empty())
        return {call.factOf(value).asShape(), call.model().typeOf(value).layout};
    Logical logical{{facts->originalShape.begin(), facts->originalShape.end()}, facts->originalLayout};
    std::ranges::replace(logical.shape, Int(-1), Int());
    return logical;
}

Logical resultOf(const Call& call) {
    Logical result = logicalOf(call, call.node().outputs.at(0).values.at(0));
    // Early dumps have not worked out their shapes yet.
    if (result.shape.empty() || result.layout == "FRACTAL_NZ") throw Undecided();
    return result;
}

Logical secondInput(const Call& call) {
    return logicalOf(call, call.node().inputs.at(1).values.at(0));
}

/// Each element of `images` meets one of the filter's N parts. HiAI names a blocked layout but keeps the NCHW shape.
Int filtered(const Sizes& images, const Logical& filter) {
    const Int parts = sizeAt(filter.shape, filter.layout.ends_with("CN") ? -1 : 0);
    if (images.size() != filter.shape.size() || std::ranges::count(images, parts) == 0) throw Undecided();
    return productFlops(images, floorDivide(product(filter.shape), parts));
}

Int convolution(const Call& call) {
    return filtered(resultOf(call).shape, secondInput(call));
}

Int depthwiseConvolution(const Call& call) {
    const Logical filter = secondInput(call);
    const Sizes images = resultOf(call).shape;
    if (filter.layout.size() != 4 || images.size() != 4) throw Undecided();
    return productFlops(images, filter.shape.at(filter.layout.find('H')) * filter.shape.at(filter.layout.find('W')));
}

/// These operators order their inputs in several ways.
Int transposedConvolution(const Call& call) {
    std::vector<Logical> images;
    std::vector<Logical> filters;
    for (const Port& port : call.node().inputs) {
        for (const ValueId value : port.values) {
            Logical input = logicalOf(call, value);
            const bool isWeight = call.model().values[value].tensor != kNone;
            if (input.shape.size() > 3) (isWeight ? filters : images).push_back(std::move(input));
        }
    }
    if (images.size() != 1) throw Undecided();
    return filtered(images.front().shape, filters.at(0));
}

Int matmul(const Call& call) {
    const Sizes result = resultOf(call).shape;
    const Logical second = secondInput(call);
    if (second.layout == "FRACTAL_NZ") throw Undecided();
    const Sizes matrix = call.op().name.starts_with("Batch") ? sizesFrom(second.shape, -2) : second.shape;
    if (std::ranges::count(matrix, result.back()) == 0) throw Undecided();
    return productFlops(sizesBetween(result, 0, -1), product(matrix));
}

Int fullyConnected(const Call& call) {
    const Sizes result = resultOf(call).shape;
    const Sizes weight = secondInput(call).shape;
    const Int outputs = sizeAt(weight, call.flag("transpose") ? 1 : 0);
    if (result.size() > 4 || std::ranges::count(result, outputs) == 0) throw Undecided();
    return productFlops(result, floorDivide(product(weight), outputs));
}

} // namespace
} // namespace flops

const OperatorRules* operatorRules(std::string_view name) {
    static const shapes::RuleTable kTable{shapes::RuleRows{
        {"Conv2D Conv3D QuantConv2D Convolution ConvolutionDepthwise QuantizedConvolution",
         {.flops = flops::convolution}},
        {"DepthwiseConv2D", {.flops = flops::depthwiseConvolution}},
        {"ConvTranspose Deconvolution Conv2DTranspose Conv2DTransposeD Conv2DBackpropInput Conv2DBackpropInputD",
         {.flops = flops::transposedConvolution}},
        {"MatMul MatMulV2 MatMulV3 BatchMatMul BatchMatMulV2 BatchMatMulV3", {.flops = flops::matmul}},
        {"FullyConnection QuantizedFullyConnection", {.flops = flops::fullyConnected}},
        {"If _If StatelessIf Case StatelessCase", {.branches = true}},
        {"Switch RefSwitch SwitchN StreamSwitch StreamSwitchN", {.skipsNodes = true}},
        {"NextIteration RefNextIteration LoopCond", {.repeatsNodes = true}},
    }};
    return kTable.find(name);
}

} // namespace netlens::om
