#include "formats/pytorch/operators/rules/common.h"

// Matrix products and attention.
namespace netlens::torch::rules {
namespace {

MatrixProduct matmul(const Call& call) {
    for (const auto& [left, right] : {std::pair("batch1", "batch2"), {"mat1", "mat2"}, {"mat", "vec"}}) {
        if (!call.has(left)) continue;
        return {.left = call.arg(left),
                .right = call.arg(right),
                .addend = self(call),
                .alpha = factorArgument(call, "alpha"),
                .beta = factorArgument(call, "beta")};
    }
    return {self(call), other(call)};
}

Fact summedMatmul(const Call& call) {
    return likeSelf(call, withoutAxis(resultOf(matmul(call)).asShape(), 0));
}

Int summedMatmulFlops(const Call& call) {
    return flopsOf(matmul(call), resultOf(matmul(call)));
}

Fact outerProduct(const Call& call) {
    const Fact second = call.arg("vec2");
    return tensorFact(resultType({self(call), second}), joined(self(call).asShape(), second.asShape()));
}

Linear linear(const Call& call) {
    return {self(call), call.arg(firstNamed(call, {"weight", "mat2"})), call.arg("bias")};
}

Fact bilinear(const Call& call) {
    return tensorFact(call.arg("input1").dtype, withSize(call.shape("input1"), -1, sizeAt(call.shape("weight"), 0)));
}

Int bilinearFlops(const Call& call) {
    return productFlops(sizesBetween(call.shape("input1"), 0, -1), product(call.shape("weight")));
}

Einsum einsum(const Call& call) {
    Facts operands = call.list("tensors");
    const DType dtype = resultType(operands);
    return {call.text("equation"), std::move(operands), isIntegral(dtype) ? DType() : dtype};
}

Attention attention(const Call& call) {
    return {call.arg("query"), call.arg("key"),
            call.arg("value"), call.arg("attn_mask", call.arg("attn_bias")),
            call.arg("scale"), call.arg("is_causal", boolFact(false))};
}

Fact fusedLayerInput(const Call& call) {
    const Fact input = call.arg(firstNamed(call, {"src", "query"}));
    return tensorFact(input.dtype, input.shape);
}

Fact multiHeadAttention(const Call& call) {
    return listFact({fusedLayerInput(call), {}});
}

/// `nn.MultiheadAttention` and `nn.TransformerEncoderLayer` as one operator each, on [batch, tokens, width].
Int fusedLayerFlops(const Call& call) {
    const Sizes input = fusedLayerInput(call).asShape();
    const Int width = sizeAt(input, -1);
    const Int keys = sizeAt(call.has("key") ? call.shape("key") : input, -2);
    Int perQuery = width * (width + keys) * 2;
    if (call.has("ffn_weight_1")) perQuery = perQuery + product(call.shape("ffn_weight_1")) * 2;
    return productFlops(sizesBetween(input, 0, -2), sizeAt(input, -2) * perQuery + keys * width * width * 2);
}

} // namespace

OperatorRows productRules() {
    return {
        {"matmul linalg_matmul mm bmm mv dot vdot addmm baddbmm addmv", inferredAs<matmul>()},
        {"_addmm_activation quantized::matmul", inferredAs<matmul>().asFused()},
        // Their results have another dtype than their factors.
        {"_int_mm _scaled_mm", inferredAs<matmul>().withShape(nullptr).asFused()},
        {"addbmm", {summedMatmul, summedMatmulFlops}},
        {"outer ger", {outerProduct}},
        {"linear mkldnn_linear", inferredAs<linear>()},
        {"_weight_int8pack_mm quantized::linear quantized::linear_relu quantized::linear_leaky_relu "
         "quantized::linear_tanh quantized::linear_dynamic quantized::linear_relu_dynamic "
         "quantized::linear_dynamic_fp16 quantized::linear_relu_dynamic_fp16 prepacked::linear_clamp_run "
         "_quantized::linear _quantized::linear_dynamic",
         inferredAs<linear>().asFused().withFusions(fusionsInName)},
        {"bilinear", {bilinear, bilinearFlops}},
        {"einsum", inferredAs<einsum>()},
        {"scaled_dot_product_attention _scaled_dot_product_attention_math _scaled_dot_product_flash_attention "
         "_scaled_dot_product_flash_attention_for_cpu _scaled_dot_product_efficient_attention "
         "_scaled_dot_product_cudnn_attention",
         inferredAs<attention>()},
        {"higher_order::flex_attention", inferredAs<attention>().withShape(nullptr).asFused()},
        {"_native_multi_head_attention", {multiHeadAttention, fusedLayerFlops}},
        {"_transformer_encoder_layer_fwd", {fusedLayerInput, fusedLayerFlops}},
    };
}

} // namespace netlens::torch::rules
