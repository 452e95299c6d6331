#include "formats/onnx/rules.h"

#include "core/analysis/shapes/geometry.h"
#include "core/analysis/shapes/rules.h"

namespace netlens::onnx {
namespace flops {
namespace {

using namespace shapes;

/// A quantized convolution has its input's scale and zero point before the filter.
template <std::size_t Filter>
Int convolution(const Call& call) {
    return productFlops(call.outputShape(), product(sizesFrom(call.input(Filter).asShape(), 1)));
}

Int transposedConvolution(const Call& call) {
    return productFlops(call.input(0).asShape(), product(sizesFrom(call.input(1).asShape(), 1)));
}

Int matmul(const Call& call) {
    return productFlops(call.outputShape(), sizeAt(call.input(0).asShape(), call.flag("transA") ? -2 : -1));
}

/// Either factor tells the length of the sums, and many files store only the weight's shape.
Int plainMatmul(const Call& call) {
    const Fact second = call.input(1);
    if (!second.shape || second.shape->size() < 2) return matmul(call);
    return productFlops(call.outputShape(), sizeAt(*second.shape, call.flag("transB") ? -1 : -2));
}

Int recurrent(const Call& call) {
    return productFlops(sizesBetween(call.shape("X"), 0, -1), product(call.shape("W")) + product(call.shape("R")));
}

} // namespace
} // namespace flops

const OperatorRules* operatorRules(std::string_view name) {
    static const shapes::RuleTable kTable{shapes::RuleRows{
        {"Conv ConvInteger FusedConv", {.flops = flops::convolution<1>}},
        {"QLinearConv", {.flops = flops::convolution<3>}},
        {"ConvTranspose", {.flops = flops::transposedConvolution}},
        {"MatMul Gemm FusedGemm MatMulInteger MatMulIntegerToFloat DynamicQuantizeMatMul",
         {.flops = flops::plainMatmul}},
        {"QLinearMatMul QGemm MatMulNBits", {.flops = flops::matmul}},
        {"LSTM GRU RNN", {.flops = flops::recurrent}},
        {"If", {.branches = true}},
    }};
    return kTable.find(name);
}

} // namespace netlens::onnx
