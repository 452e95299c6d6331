#include "formats/common/torch/rules/common.h"
#include "formats/common/torch/words.h"

#include <algorithm>
#include <map>

// Matrix products and attention.
namespace netlens::torch::rules {
namespace {

std::pair<Fact, Fact> factorsOf(const Call& call) {
    if (call.has("batch1")) return {call.arg("batch1"), call.arg("batch2")};
    if (call.has("mat1")) return {call.arg("mat1"), call.arg("mat2")};
    if (call.has("mat")) return {call.arg("mat"), call.arg("vec")};
    return {self(call), other(call)};
}

Fact matmul(const Call& call) {
    const auto [a, b] = factorsOf(call);
    return tensorFact(a.dtype, matrixProduct(a.asShape(), b.asShape()));
}

Int matmulFlops(const Call& call) {
    const auto [a, b] = factorsOf(call);
    return productFlops(matrixProduct(a.asShape(), b.asShape()), sizeAt(a.asShape(), -1));
}

Fact summedMatmul(const Call& call) {
    return likeSelf(call, withoutAxis(matmul(call).asShape(), 0));
}

Fact outerProduct(const Call& call) {
    const Fact second = call.arg("vec2");
    return tensorFact(resultType({self(call), second}), joined(self(call).asShape(), second.asShape()));
}

Sizes linearWeight(const Call& call) {
    return call.shape(firstNamed(call, {"weight", "mat2"}));
}

Fact linear(const Call& call) {
    Sizes weight = linearWeight(call);
    std::ranges::reverse(weight);
    return likeSelf(call, matrixProduct(self(call).asShape(), weight));
}

Int linearFlops(const Call& call) {
    return productFlops(sizesBetween(self(call).asShape(), 0, -1), product(linearWeight(call)));
}

Fact bilinear(const Call& call) {
    return tensorFact(call.arg("input1").dtype, withSize(call.shape("input1"), -1, sizeAt(call.shape("weight"), 0)));
}

Int bilinearFlops(const Call& call) {
    return productFlops(sizesBetween(call.shape("input1"), 0, -1), product(call.shape("weight")));
}

/// An `einsum` worked out. The axes under an ellipsis are labelled -1, -2, ... from the right.
struct Contraction {
    struct Label {
        Int size = 1;
        int operands = 0;
    };
    std::map<int, Label> labels;
    std::vector<int> result;
};

std::vector<int> labelsOf(std::string_view term, int ellipsisRank) {
    std::vector<int> labels;
    for (std::size_t at = 0; at < term.size(); ++at) {
        if (term[at] != '.') {
            labels.push_back(static_cast<unsigned char>(term[at]));
            continue;
        }
        for (int label = -ellipsisRank; label < 0; ++label) labels.push_back(label);
        at += 2;
    }
    return labels;
}

Contraction contractionOf(const Call& call) {
    std::string equation(call.text("equation"));
    std::erase(equation, ' ');
    const std::size_t arrow = equation.find("->");
    std::string_view terms = std::string_view(equation).substr(0, arrow);
    Contraction contraction;
    int widestEllipsis = 0;
    for (const Fact& operand : call.list("tensors")) {
        const std::string_view term = takeUntil(terms, ',');
        const Sizes& shape = operand.asShape();
        const auto ellipsisRank = static_cast<int>(std::ssize(shape) - std::ssize(labelsOf(term, 0)));
        const std::vector<int> labels = labelsOf(term, ellipsisRank);
        require(labels.size() == shape.size());
        widestEllipsis = std::max(widestEllipsis, ellipsisRank);
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            Contraction::Label& label = contraction.labels[labels[axis]];
            label = {broadcast({label.size}, {shape[axis]}).front(), label.operands + 1};
        }
    }
    if (arrow != std::string::npos) {
        contraction.result = labelsOf(std::string_view(equation).substr(arrow + 2), widestEllipsis);
        return contraction;
    }
    for (const auto& [name, label] : contraction.labels) {
        if (name < 0 || label.operands == 1) contraction.result.push_back(name);
    }
    return contraction;
}

Fact einsum(const Call& call) {
    const Contraction contraction = contractionOf(call);
    Sizes shape;
    for (const int label : contraction.result) shape.push_back(contraction.labels.at(label).size);
    const DType dtype = resultType(call.list("tensors"));
    return tensorFact(isIntegral(dtype) ? DType() : dtype, std::move(shape));
}

Int einsumFlops(const Call& call) {
    // With more operands the cost depends on the order chosen at run time.
    const std::size_t operands = call.list("tensors").size();
    if (operands != 2) return operands < 2 ? Int(0) : Int();
    const Contraction contraction = contractionOf(call);
    Sizes kept;
    Sizes summed;
    for (const auto& [name, label] : contraction.labels) {
        if (std::ranges::count(contraction.result, name) > 0) {
            kept.push_back(label.size);
        } else if (label.operands > 1) {
            summed.push_back(label.size);
        }
    }
    return summed.empty() ? Int(0) : productFlops(kept, product(summed));
}

Sizes attendedShape(const Call& call) {
    const Sizes query = call.shape("query");
    const Sizes value = call.shape("value");
    // Keys and values may have fewer heads than the query, so only a query's size of 1 gives way.
    Sizes batch = sizesBetween(query, 0, -2);
    Sizes valueBatch = sizesBetween(value, 0, -2);
    if (!batch.empty() && !valueBatch.empty() && batch.back().known() && !batch.back().is(1)) valueBatch.back() = 1;
    return joined(broadcast(batch, valueBatch), {sizeAt(query, -2), value.back()});
}

Fact attention(const Call& call) {
    return call.results({tensorFact(call.arg("query").dtype, attendedShape(call))});
}

Int scaledAttentionFlops(const Call& call) {
    return attentionFlops(attendedShape(call), call.shape("key"));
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

RuleRows productRules() {
    return {
        {"matmul linalg_matmul mm bmm mv dot vdot addmm _addmm_activation baddbmm addmv quantized::matmul",
         {matmul, matmulFlops}},
        {"_int_mm _scaled_mm", {nullptr, matmulFlops}},
        {"addbmm", {summedMatmul, matmulFlops}},
        {"outer ger", {outerProduct}},
        {"linear _weight_int8pack_mm quantized::linear quantized::linear_relu quantized::linear_leaky_relu "
         "quantized::linear_tanh quantized::linear_dynamic quantized::linear_relu_dynamic "
         "quantized::linear_dynamic_fp16 "
         "quantized::linear_relu_dynamic_fp16 prepacked::linear_clamp_run _quantized::linear "
         "_quantized::linear_dynamic mkldnn_linear",
         {linear, linearFlops}},
        {"bilinear", {bilinear, bilinearFlops}},
        {"einsum", {einsum, einsumFlops}},
        {"scaled_dot_product_attention _scaled_dot_product_attention_math _scaled_dot_product_flash_attention "
         "_scaled_dot_product_flash_attention_for_cpu _scaled_dot_product_efficient_attention "
         "_scaled_dot_product_cudnn_attention",
         {attention, scaledAttentionFlops}},
        {"higher_order::flex_attention", {.flops = scaledAttentionFlops}},
        {"_native_multi_head_attention", {multiHeadAttention, fusedLayerFlops}},
        {"_transformer_encoder_layer_fwd", {fusedLayerInput, fusedLayerFlops}},
    };
}

} // namespace netlens::torch::rules
