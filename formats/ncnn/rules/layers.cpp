#include "formats/ncnn/rules/rules.h"

#include <cmath>

namespace netlens::ncnn {
namespace layer_rules {
namespace {

using namespace layers;

/// A matrix that is as wide as the weight is a batch of rows. Any other input is flattened to one vector.
Linear innerProduct(const Call& call) {
    Linear op{operand(call, 0), call.arg("weight"), call.arg("bias")};
    const Sizes& input = op.input.asShape();
    if (input.size() != 2 || input.back() != sizeAt(op.weight.asShape(), -1)) op.input.shape = Sizes{product(input)};
    return op;
}

MatrixProduct matmul(const Call& call) {
    return {operand(call, 0), operand(call, 1), noneFact(), false, call.flag("transB")};
}

/// Each of A, B and C is a stored weight, or else the next input. An operand of three axes is [rows, 1, columns].
MatrixProduct gemm(const Call& call) {
    const Facts given = call.valuesIn("inputs");
    auto next = given.begin();
    const auto take = [&](std::string_view name) {
        Fact matrix = call.has(name) || next == given.end() ? call.arg(name) : *next++;
        if (matrix.shape && matrix.shape->size() == 3) matrix.shape = flattened(matrix, 0, 1).shape;
        return matrix;
    };
    const double alpha = call.arg("alpha", realFact(1)).asReal();
    return {.left = take("A"),
            .right = take("B"),
            .addend = take("C"),
            .transposeLeft = call.flag("transA"),
            .transposeRight = call.flag("transB"),
            .alpha = alpha,
            .beta = alpha * call.arg("beta", realFact(1)).asReal()};
}

Fact gemmResult(const Call& call) {
    Sizes shape = resultOf(gemm(call)).asShape();
    if (call.flag("output_transpose")) shape = transposedMatrices(std::move(shape));
    return tensorFact(kFloat32, call.flag("output_N1M") ? withAxis(shape, 1, 1) : shape);
}

Einsum einsum(const Call& call) {
    return {call.text("equation"), call.inputs(), kFloat32};
}

Gather embed(const Call& call) {
    Gather op{call.arg("weight"), operand(call, 0)};
    if (op.indices.shape) op.indices.shape = Sizes{product(*op.indices.shape)};
    op.input.dtype = kFloat32;
    return op;
}

Recurrent recurrent(const Call& call) {
    Recurrent op{.input = operand(call, 0), .directions = call.integer("direction", 0) == 2 ? 2 : 1};
    for (const std::string_view name : {"weight_xc", "weight_hc", "weight_hr"}) {
        if (call.has(name)) op.matrices.push_back(call.arg(name));
    }
    return op;
}

Fact recurrentResults(const Call& call) {
    const Recurrent op = recurrent(call);
    const Int width = call.number("num_output");
    return call.results({resultIn(call, withSize(op.input.asShape(), -1, width * op.directions)),
                         resultIn(call, {op.directions, width}),
                         resultIn(call, {op.directions, call.number("hidden_size", width)})});
}

/// The four projections, and the attention between them. A single input is the queries, the keys and the values.
Int multiHeadFlops(const Call& call) {
    if (call.flag("kv_cache")) throw Undecided();
    const Facts inputs = call.valuesIn("inputs");
    const Int queries = sizeAt(inputs.at(0).asShape(), 0);
    const bool hasKeys = std::ssize(inputs) - call.integer("attn_mask", 0) > 1;
    const Int keys = sizeAt(inputs.at(hasKeys ? 1 : 0).asShape(), 0);
    const auto sizeOf = [&](std::string_view name) { return product(call.shape(name)); };
    return productFlops({queries}, sizeOf("q_weight") + sizeOf("out_weight") + keys * call.number("embed_dim") * 2) +
           productFlops({keys}, sizeOf("k_weight") + sizeOf("v_weight"));
}

/// With a cache, earlier keys and values are further inputs, which `Attention` cannot express.
Attention attention(const Call& call) {
    if (call.flag("kv_cache")) throw Undecided();
    return {operand(call, 0), operand(call, 1), operand(call, 2), call.input(3),
            call.arg("scale", intFact(0)).asReal() == 0 ? noneFact() : call.arg("scale")};
}

Fact attentionResults(const Call& call) {
    return call.results({resultOf(Attention{operand(call, 0), operand(call, 1), operand(call, 2)})});
}

RotaryEmbedding rotary(const Call& call) {
    return {operand(call, 0), operand(call, 1), operand(call, 2), call.flag("interleaved")};
}

Normalization batchNorm(const Call& call) {
    return {.function = Function::BatchNorm,
            .input = operand(call, 0),
            .scale = call.arg("slope"),
            .bias = call.arg("bias"),
            .mean = call.arg("mean"),
            .variance = call.arg("variance"),
            .epsilon = call.arg("eps", realFact(0)),
            .axis = fromEnd(call, 0)};
}

Normalization scale(const Call& call) {
    return {.input = operand(call, 0), .scale = call.arg("scale"), .bias = call.arg("bias"), .axis = fromEnd(call, 0)};
}

/// A layer norm takes as many of the last axes as have `affine_size` elements.
Normalization normalization(const Call& call) {
    Normalization op{.function = functionOf(call),
                     .input = operand(call, 0),
                     .scale = call.arg("gamma"),
                     .bias = call.arg("beta"),
                     .epsilon = call.arg("eps", realFact(0.001F)),
                     .axis = fromEnd(call, 0),
                     .groups = call.number("group", 1)};
    if (op.function != Function::LayerNorm && op.function != Function::RmsNorm) return op;
    const Sizes& shape = op.input.asShape();
    op.axis = shape.size() <= 2 || shape.back() == call.number("affine_size", 0) ? -1 : -2;
    return op;
}

} // namespace
} // namespace layer_rules

std::int64_t fromEnd(const ops::Call& call, const ops::Int& axis) {
    return axis.value() < 0 ? axis.value() : axis.value() - std::ssize(call.input(0).asShape());
}

bool isUsualHardSwish(const ops::Fact& slope, const ops::Fact& offset) {
    return std::abs(slope.asReal() - 1.0 / 6) < 1e-5 && offset.asReal() == 0.5;
}

std::vector<ops::Fusion> fusedActivation(const ops::Call& call) {
    using namespace layers;
    enum Type { None, Relu, LeakyRelu, Clip, Sigmoid, Mish, HardSwish };
    const Facts settings = numbersIn(call, "activation_params");
    switch (call.integer("activation_type", None)) {
    case None: return {};
    case Relu: return {fusionOf(Function::Relu)};
    case LeakyRelu: return {fusionOf(Function::LeakyRelu, {settings.at(0)})};
    case Clip: return {fusionOfClamp(settings.at(0).asReal(), settings.at(1).asReal())};
    case Sigmoid: return {fusionOf(Function::Sigmoid)};
    case Mish: return {activationNamed("Mish")};
    case HardSwish: {
        Fusion fusion = fusionOf(Function::HardSwish);
        if (!isUsualHardSwish(settings.at(0), settings.at(1))) fusion.function = Function::Other;
        return {fusion};
    }
    default: return {activationNamed("Activation")};
    }
}

ops::OperatorRows layerRows() {
    using namespace layer_rules;
    using enum Function;
    return {
        {"InnerProduct", inferredAs<innerProduct>().withFusions(fusedActivation)},
        {"MatMul", inferredAs<matmul>()},
        {"Gemm", inferredAs<gemm>().withShape(gemmResult)},
        {"Einsum", inferredAs<einsum>()},
        {"Embed", inferredAs<embed>().inCategory(Category::Embedding)},
        {"RNN GRU LSTM", describedAs<recurrent>().withShape(recurrentResults)},
        {"MultiHeadAttention", keepingShape(Category::Attention).withFlops(multiHeadFlops)},
        {"SDPA", describedAs<attention>().withShape(attentionResults)},
        {"RotaryEmbed", inferredAs<rotary>()},
        {"BatchNorm", inferredAs<batchNorm>(BatchNorm)},
        {"Scale", inferredAs<scale>()},
        {"InstanceNorm", inferredAs<normalization>(InstanceNorm)},
        {"GroupNorm", inferredAs<normalization>(GroupNorm)},
        {"LayerNorm", inferredAs<normalization>(LayerNorm)},
        {"RMSNorm", inferredAs<normalization>(RmsNorm)},
        {"LRN MVN Normalize", keepingShape(Category::Normalization)},
    };
}

} // namespace netlens::ncnn
