#include "formats/ncnn/rules/rules.h"

#include <array>
#include <cmath>

namespace netlens::ncnn {
namespace layer_rules {
namespace {

using namespace layers;

/// How the parameters of each axis of an image end.
struct AxisNames {
    std::string_view size;
    std::string_view before;
    std::string_view after;
};

std::span<const AxisNames> imageAxes(const Call& call) {
    static constexpr std::array<AxisNames, 3> kAxes{
        {{"d", "front", "behind"}, {"h", "top", "bottom"}, {"w", "left", "right"}}};
    return std::span(kAxes).last(call.op().name.ends_with("1D") ? 1 : call.op().name.ends_with("3D") ? 3 : 2);
}

/// What is not given for an axis is as it is for the width.
Int setting(const Call& call, std::string_view name, const AxisNames& axis, const Int& fallback) {
    return call.number(fmt::format("{}_{}", name, axis.size), call.number(fmt::format("{}_w", name), fallback));
}

Windows windowsOf(const Call& call) {
    constexpr std::int64_t kMoreBefore = -234;
    const Int left = call.number("pad_left", 0);
    Windows windows;
    for (const AxisNames& axis : imageAxes(call)) {
        const Int before = call.number(fmt::format("pad_{}", axis.before), left);
        Window window{setting(call, "kernel", axis, 0),
                      setting(call, "stride", axis, 1),
                      before,
                      call.number(fmt::format("pad_{}", axis.after), before),
                      setting(call, "dilation", axis, 1),
                      call.number(fmt::format("output_pad_{}", axis.after), call.number("output_pad_right", 0))};
        if (left.is(kAutomatic) || left.is(kMoreBefore)) {
            window.padBefore = window.padAfter = 0;
            window.rounding = Window::Rounding::Same;
            window.padsMoreBefore = left.is(kMoreBefore);
        }
        windows.push_back(window);
    }
    return windows;
}

std::vector<Fusion> fusedActivation(const Call& call) {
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

Convolution convolution(const Call& call) {
    return {operand(call, 0), call.arg("weight"), call.arg("bias"), call.number("group", 1), windowsOf(call)};
}

/// Its filter is stored as [groups, outputs of a group, inputs of a group, kernel...].
Convolution deconvolution(const Call& call) {
    Convolution op = convolution(call);
    op.transposed = true;
    const Sizes stored = op.filter.asShape();
    const Int outputs = floorDivide(stored.at(0), op.groups);
    if (op.groups.is(1)) {
        op.filter = withAxesInOrder(op.filter, joined({1, 0}, sizesFrom(allAxes(stored.size()), 2)));
    } else if (!outputs.is(1) && !stored.at(1).is(1)) {
        // No order of the stored axes gives the usual one.
        op.filter.source = kNone;
    }
    op.filter.shape = joined({stored.at(1) * op.groups, outputs}, sizesFrom(stored, 2));
    return op;
}

Fact deconvolutionResult(const Call& call) {
    const Convolution op = deconvolution(call);
    if (call.integer("output_w", 0) <= 0) return resultOf(op);
    Sizes shape{op.filter.asShape()[1] * op.groups};
    for (const AxisNames& axis : imageAxes(call)) shape.push_back(setting(call, "output", axis, 0));
    return resultIn(call, std::move(shape));
}

/// It takes each row of a matrix of the right width, and anything else as one vector.
Linear innerProduct(const Call& call) {
    Linear op{operand(call, 0), call.arg("weight"), call.arg("bias")};
    const Sizes& input = op.input.asShape();
    if (input.size() != 2 || input.back() != sizeAt(op.weight.asShape(), -1)) op.input.shape = Sizes{product(input)};
    return op;
}

MatrixProduct matmul(const Call& call) {
    return {operand(call, 0), operand(call, 1), noneFact(), false, call.flag("transB")};
}

/// Each operand is stored, or else the next input. A third axis of size 1 in the middle does not count.
MatrixProduct gemm(const Call& call) {
    const Facts given = call.valuesIn("inputs");
    auto next = given.begin();
    const auto take = [&](std::string_view name) {
        Fact matrix = call.has(name) || next == given.end() ? call.arg(name) : *next++;
        if (matrix.shape && matrix.shape->size() == 3) matrix.shape = flattened(matrix, 0, 1).shape;
        return matrix;
    };
    const double alpha = call.arg("alpha", realFact(1)).asReal();
    return {take("A"),
            take("B"),
            take("C"),
            call.flag("transA"),
            call.flag("transB"),
            alpha,
            alpha * call.arg("beta", realFact(1)).asReal()};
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

/// The four projections, and the attention between them. One input is the queries, the keys and the values.
Int multiHeadFlops(const Call& call) {
    if (call.flag("kv_cache")) throw Undecided();
    const Facts inputs = call.valuesIn("inputs");
    const Int queries = sizeAt(inputs.at(0).asShape(), 0);
    const Int keys = sizeAt(inputs.at(std::ssize(inputs) - call.integer("attn_mask", 0) > 1 ? 1 : 0).asShape(), 0);
    const auto sizeOf = [&](std::string_view name) { return product(call.shape(name)); };
    return productFlops({queries}, sizeOf("q_weight") + sizeOf("out_weight") + keys * call.number("embed_dim") * 2) +
           productFlops({keys}, sizeOf("k_weight") + sizeOf("v_weight"));
}

/// The keys and values of a cache are further inputs.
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

Pooling pooling(const Call& call) {
    enum PadMode { Full, Valid, SameUpper, SameLower };
    Pooling op{.function = functionOf(call),
               .input = operand(call, 0),
               .countsPadding = call.flag("avgpool_count_include_pad")};
    if (call.flag("global_pooling") || call.flag("adaptive_pooling")) {
        const auto axes = imageAxes(call);
        for (const AxisNames& axis : axes) {
            const Int size = call.flag("global_pooling") ? 1 : setting(call, "out", axis, 0);
            op.outputSize.push_back(size.is(kAutomatic) ? sizeAt(op.input.asShape(), &axis - axes.data() + 1) : size);
        }
        return op;
    }
    const std::int64_t mode = call.integer("pad_mode", Full);
    op.windows = windowsOf(call);
    for (Window& window : op.windows) {
        window.rounding = mode == Full    ? Window::Rounding::Up
                          : mode == Valid ? Window::Rounding::Down
                                          : Window::Rounding::Same;
        window.padsMoreBefore = mode == SameLower;
    }
    return op;
}

Fact poolingResult(const Call& call) {
    if (call.flag("global_pooling")) return resultIn(call, {sizeAt(operand(call, 0).asShape(), 0)});
    return resultOf(pooling(call));
}

Resize interp(const Call& call) {
    using enum Resize::Mode;
    if (call.has("size_expr")) throw NotCovered();
    const std::int64_t type = call.integer("resize_type", 0);
    Resize op{.input = operand(call, 0), .mode = type == 1 ? Nearest : type == 2 ? Linear : type == 3 ? Cubic : Other};
    op.grid = type == 1                   ? Resize::Grid::Asymmetric
              : call.flag("align_corner") ? Resize::Grid::AlignedCorners
                                          : Resize::Grid::HalfPixel;
    // A vector is an image of one pixel, and a matrix has only its width changed.
    if (op.input.asShape().size() == 1) op.input = perChannel(op.input, 2);
    const Sizes size{call.number("output_height", 0), call.number("output_width", 0)};
    const std::vector scales{call.arg("height_scale", intFact(1)).asReal(),
                             call.arg("width_scale", intFact(1)).asReal()};
    const std::int64_t axes = op.input.asShape().size() == 2 ? 1 : 2;
    if (!call.input(1).isNone()) {
        op.outputSize = sizesFrom(operand(call, 1).asShape(), -axes);
    } else if (size.back().is(0)) {
        op.scales.assign(scales.end() - axes, scales.end());
    } else {
        op.outputSize = sizesFrom(size, -axes);
    }
    return op;
}

Normalization batchNorm(const Call& call) {
    return {Function::BatchNorm,
            operand(call, 0),
            call.arg("slope"),
            call.arg("bias"),
            call.arg("mean"),
            call.arg("variance"),
            call.arg("eps", realFact(0)),
            fromEnd(call, 0)};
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

BlockShuffle blockShuffle(const Call& call) {
    const bool toImage = call.op().name == "PixelShuffle";
    return {operand(call, 0), call.number(toImage ? "upscale_factor" : "stride", 1), toImage, call.flag("mode")};
}

Fact priorBoxes(const Call& call) {
    return tensorFact(kFloat32, priorBoxShape(call, "min_sizes", "max_sizes", "aspect_ratios"));
}

/// Each row has a class, a score and a box.
Fact detections(const Call& /*call*/) {
    return tensorFact(kFloat32, Sizes{{}, 6});
}

} // namespace
} // namespace layer_rules

std::int64_t fromEnd(const ops::Call& call, const ops::Int& axis) {
    return axis.value() < 0 ? axis.value() : axis.value() - std::ssize(call.input(0).asShape());
}

bool isUsualHardSwish(const ops::Fact& slope, const ops::Fact& offset) {
    return std::abs(slope.asReal() - 1.0 / 6) < 1e-5 && offset.asReal() == 0.5;
}

ops::OperatorRows layerRows() {
    using namespace layer_rules;
    using enum Function;
    const OperatorRules normalizing = keepingShape(Category::Normalization);
    const auto pool = [](Function function) { return describedAs<pooling>(function).withShape(poolingResult); };
    return {
        {"Convolution*", inferredAs<convolution>().withFusions(fusedActivation)},
        {"Deconvolution*", inferredAs<deconvolution>().withShape(deconvolutionResult).withFusions(fusedActivation)},
        {"DeformableConv2D", Category::Layer},
        {"InnerProduct", inferredAs<innerProduct>().withFusions(fusedActivation)},
        {"MatMul", inferredAs<matmul>()},
        {"Gemm", inferredAs<gemm>().withShape(gemmResult)},
        {"Einsum", inferredAs<einsum>()},
        {"Embed", inferredAs<embed>().inCategory(Category::Embedding)},
        {"RNN GRU LSTM", describedAs<recurrent>().withShape(recurrentResults)},
        {"MultiHeadAttention", keepingShape(Category::Attention).withFlops(multiHeadFlops)},
        {"SDPA", describedAs<attention>().withShape(attentionResults)},
        {"RotaryEmbed", inferredAs<rotary>()},
        {"*.MaxPool", pool(Maximum)},
        {"*.AvgPool", pool(Mean)},
        {"Interp", inferredAs<interp>()},
        {"SPP StatisticsPooling PSROIPooling", Category::Pooling},
        {"BatchNorm", inferredAs<batchNorm>(BatchNorm)},
        {"Scale", inferredAs<scale>()},
        {"InstanceNorm", inferredAs<normalization>(InstanceNorm)},
        {"GroupNorm", inferredAs<normalization>(GroupNorm)},
        {"LayerNorm", inferredAs<normalization>(LayerNorm)},
        {"RMSNorm", inferredAs<normalization>(RmsNorm)},
        {"LRN MVN Normalize", normalizing},
        {"PixelShuffle Reorg", shufflingBlocks<blockShuffle>()},
        {"PriorBox", shapedBy(priorBoxes, Category::Tensor)},
        {"*DetectionOutput", shapedBy(detections, Category::Tensor)},
    };
}

} // namespace netlens::ncnn
