#include "formats/executorch/delegates/xnnpack_rules.h"

#include "core/analysis/shapes/geometry.h"
#include "core/analysis/shapes/rules.h"

namespace netlens::executorch {
namespace xnn_rules {
namespace {

using namespace shapes;

/// Images have their channels last, and the whole filter is applied once at each pixel.
Int filterAtEachPixel(const Call& call, const Sizes& images) {
    return productFlops(sizesBetween(images, 0, -1), product(call.shape("filter")));
}

Int convolution(const Call& call) {
    return filterAtEachPixel(call, call.outputShape());
}

Int transposedConvolution(const Call& call) {
    return filterAtEachPixel(call, call.shape("input"));
}

Int matmul(const Call& call) {
    return productFlops(call.outputShape(), sizeAt(call.input(0).asShape(), -1));
}

Int attention(const Call& call) {
    return attentionFlops(call.outputShape(), call.shape("key"));
}

} // namespace
} // namespace xnn_rules

const OperatorRules* xnnOperatorRules(std::string_view name) {
    static const shapes::RuleTable kTable{shapes::RuleRows{
        {"Conv2d DepthwiseConv2d", {.flops = xnn_rules::convolution}},
        {"ConvTranspose2d", {.flops = xnn_rules::transposedConvolution}},
        {"FullyConnected BatchMatrixMultiply", {.flops = xnn_rules::matmul}},
        {"ScaledDotProductAttention", {.flops = xnn_rules::attention}},
    }};
    return kTable.find(name);
}

} // namespace netlens::executorch
