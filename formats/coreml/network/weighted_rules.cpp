#include "formats/common/layers/attributes.h"
#include "formats/coreml/network/rules.h"

// What all layers' rules share, and the layers with weights or windows.
namespace netlens::coreml::layer_rules {

using namespace ops;
using layers::datumAt;

namespace {

/// Whether the network's values have the shapes that it declares, and not five axes each. A graph without inputs is an
/// inner network, and only networks with exact shapes have those.
bool usesExactShapes(const Call& call) {
    const Graph& graph = call.model().graphs[call.node().graph];
    return graph.inputs.empty() || findAttribute(graph.attributes, "arrayInputShapeMapping") != nullptr;
}

Windows windowsOf(const Call& call, const Sizes& kernel) {
    const Sizes strides = call.ints("stride", {1, 1});
    const Sizes dilations = call.ints("dilationFactor", {1, 1});
    const Sizes border = borderOf(datumAt(call.attribute("valid"), {"paddingAmounts"}));
    const Datum* same = call.attribute("same");
    const Datum* complete = call.attribute("includeLastPixel");
    Windows windows;
    for (const std::size_t axis : {0, 1}) {
        Window& window = windows.emplace_back(
            Window{kernel.at(axis), strides.at(axis), border[2 * axis], border[2 * axis + 1], dilations.at(axis)});
        if (same != nullptr) window.rounding = Window::Rounding::Same;
        window.padsMoreBefore = datumAt(same, {"asymmetryMode"}) != nullptr;
        if (complete == nullptr) continue;
        const Datum* amounts = datumAt(complete, {"paddingAmounts"});
        window.padBefore = window.padAfter = amounts != nullptr ? factOfDatum(*amounts).asInts().at(axis) : 0;
        window.rounding = window.padBefore.is(0) ? Window::Rounding::Up : Window::Rounding::UpInside;
    }
    return windows;
}

Windows windowsOf3d(const Call& call) {
    const auto along = [&](const std::string& axis, const std::string& before, const std::string& after) {
        Window window{.kernel = call.number("kernel" + axis),
                      .stride = call.number("stride" + axis),
                      .padBefore = call.number("customPadding" + before, 0),
                      .padAfter = call.number("customPadding" + after, 0),
                      .dilation = call.number("dilation" + axis, 1)};
        if (call.text("paddingType") == "SAME") window.rounding = Window::Rounding::Same;
        return window;
    };
    return {along("Depth", "Front", "Back"), along("Height", "Top", "Bottom"), along("Width", "Left", "Right")};
}

/// All axes before the channels are the batch. A second input is the filter.
Convolution convolution(const Call& call) {
    const bool is2d = call.op().name == "convolution";
    Convolution op{operand(call), call.has("weights") ? call.arg("weights") : operand(call, 1), call.arg("bias"),
                   call.number("nGroups", 1)};
    op.windows = is2d ? windowsOf(call, call.ints("kernelSize", {3, 3})) : windowsOf3d(call);
    op.transposed = call.flag("isDeconvolution");
    if (is2d && op.input.shape && op.input.shape->size() > 4)
        op.input.shape = joined({product(sizesBetween(*op.input.shape, 0, -3))}, sizesFrom(*op.input.shape, -3));
    // What a transposed convolution's `outputShape` has beyond the windows is output padding.
    const Sizes wanted = op.transposed && op.input.shape ? call.ints("outputShape") : Sizes();
    for (std::int64_t axis = -1; axis >= -std::min(std::ssize(wanted), std::ssize(*op.windows)); --axis) {
        Window& window = op.windows->end()[axis];
        window.outputPadding = sizeAt(wanted, axis) - window.transposedSize(sizeAt(*op.input.shape, axis));
    }
    return op;
}

Fact convolved(const Call& call) {
    Fact result = resultOf(convolution(call));
    if (call.op().name != "convolution") return result;
    return tensorFact(result.dtype,
                      joined(sizesBetween(operand(call).asShape(), 0, -3), sizesFrom(result.asShape(), -3)));
}

/// If the input has four axes or more, its last three are flattened into one vector, and the result is [..., outputs,
/// 1, 1].
Linear innerProduct(const Call& call) {
    Linear op{operand(call), call.arg("weights"), call.arg("bias")};
    if (op.input.shape && op.input.shape->size() > 3)
        op.input.shape = joined(sizesBetween(*op.input.shape, 0, -3), {product(sizesFrom(*op.input.shape, -3))});
    return op;
}

Fact innerProductResult(const Call& call) {
    const Fact result = resultOf(innerProduct(call));
    return operand(call).asShape().size() > 3 ? tensorFact(result.dtype, joined(result.asShape(), {1, 1})) : result;
}

MatrixProduct batchedMatmul(const Call& call) {
    if (call.has("weights"))
        return {
            .left = operand(call), .right = call.arg("weights"), .addend = call.arg("bias"), .transposeRight = true};
    return {operand(call), operand(call, 1), noneFact(), call.flag("transposeA"), call.flag("transposeB")};
}

Fact embedded(const Call& call) {
    const bool isImage = call.op().name == "embedding";
    return tensorFact(kFloat32, withSize(operand(call).asShape(), isImage ? -3 : -1, call.shape("weights").at(0)));
}

Recurrent recurrent(const Call& call) {
    Recurrent op{.input = operand(call), .directions = call.op().name == "biDirectionalLSTM" ? 2 : 1};
    op.input.shape = sizesBetween(op.input.asShape(), 0, -2);
    for (const Port& port : call.node().inputs) {
        if (matchesAnyWord("*Matrix*", port.name)) op.matrices.push_back(call.arg(port.name));
    }
    return op;
}

/// The output, and then the states.
Fact recurrentResults(const Call& call) {
    const Sizes state = withSize(withSize(operand(call).asShape(), -3, call.number("outputVectorSize")), 0, 1);
    Sizes output = withSize(state, -3, sizeAt(state, -3) * recurrent(call).directions);
    if (call.flag("sequenceOutput") || settingAt(call, "params", {"sequenceOutput"}).toInt().is(1))
        output[0] = operand(call).asShape()[0];
    Facts results(call.outputCount(), tensorFact(kFloat32, state));
    results.at(0) = tensorFact(kFloat32, std::move(output));
    return call.results(std::move(results));
}

Pooling pooling(const Call& call) {
    const bool is2d = call.op().name == "pooling";
    Pooling op{functionOf(call), operand(call)};
    op.countsPadding =
        op.function == Function::Mean && !call.flag(is2d ? "avgPoolExcludePadding" : "countExcludePadding");
    if (call.flag("globalPooling") || call.op().name == "globalPooling3d") {
        op.outputSize = Sizes(is2d ? 2 : 3, 1);
    } else {
        op.windows = is2d ? windowsOf(call, call.ints("kernelSize", {3, 3})) : windowsOf3d(call);
    }
    return op;
}

Normalization batchNorm(const Call& call) {
    const Fact input = operand(call);
    return {.function = functionOf(call),
            .input = input,
            .scale = call.arg("gamma"),
            .bias = call.arg("beta"),
            .mean = call.arg("mean"),
            .variance = call.arg("variance"),
            .epsilon = call.arg("epsilon", realFact(1e-5F)),
            .axis = input.shape ? std::ssize(*input.shape) - 3 : -3};
}

Normalization layerNorm(const Call& call) {
    return {.function = Function::LayerNorm,
            .input = operand(call),
            .scale = call.arg("gamma"),
            .bias = call.arg("beta"),
            .epsilon = settingAt(call, "eps"),
            .axis = -std::ssize(call.ints("normalizedShape"))};
}

Resize upsample(const Call& call) {
    using Grid = Resize::Grid;
    const bool isLinear = call.text("mode") == "BILINEAR";
    const std::string_view corners = call.text("linearUpsampleMode");
    Resize op{.input = operand(call), .mode = isLinear ? Resize::Mode::Linear : Resize::Mode::Nearest};
    op.grid = corners.empty() || !isLinear ? Grid::Asymmetric
              : corners.ends_with("TRUE")  ? Grid::AlignedCorners
                                           : Grid::HalfPixel;
    for (const Fact& factor : call.list(call.has("scalingFactor") ? "scalingFactor" : "fractionalScalingFactor"))
        op.scales.push_back(factor.asReal());
    return op;
}

Resize resizeBilinear(const Call& call) {
    const Fact method = settingAt(call, "mode", {"samplingMethod"});
    return {.input = operand(call),
            .mode = Resize::Mode::Linear,
            .outputSize = call.ints("targetSize", {1, 1}),
            .grid = method.text == "UPSAMPLE_MODE"    ? Resize::Grid::Asymmetric
                    : method.text == "ROI_ALIGN_MODE" ? Resize::Grid::Other
                                                      : Resize::Grid::AlignedCorners};
}

} // namespace

Fact operand(const Call& call, std::size_t position) {
    Fact fact = call.input(position);
    if (!fact.isTensor()) return fact;
    if (fact.dtype != kFloat32) fact.items = nullptr;
    fact.dtype = kFloat32;
    if (!fact.shape || fact.shape->size() == 4 || usesExactShapes(call)) return fact;
    const Sizes& shape = *fact.shape;
    if (shape.size() < 3) {
        fact.shape = Sizes{shape.size() == 2 ? shape[0] : 1, shape.empty() ? 1 : shape.back(), 1, 1};
    } else {
        fact.shape = joined({product(sizesBetween(shape, 0, -3))}, sizesFrom(shape, -3));
    }
    return fact;
}

Facts operands(const Call& call) {
    Facts all;
    for (const Port& port : call.node().inputs) {
        if (port.name.starts_with("input")) all.push_back(operand(call, all.size()));
    }
    return all;
}

Fact likeOperand(const Call& call) {
    return call.results({tensorLike(operand(call))});
}

Fact settingAt(const Call& call, std::string_view name, std::initializer_list<std::string_view> path) {
    const Datum* found = datumAt(call.attribute(name), path);
    return found != nullptr ? factOfDatum(*found) : intFact(0);
}

Sizes borderOf(const Datum* amounts) {
    Sizes border;
    const Datum* edges = datumAt(amounts, {"borderAmounts"});
    if (edges != nullptr && edges->as<DatumList>() != nullptr) {
        for (const Datum& edge : *edges->as<DatumList>()) {
            for (const Datum* size : {datumAt(&edge, {"startEdgeSize"}), datumAt(&edge, {"endEdgeSize"})})
                border.push_back(size != nullptr ? factOfDatum(*size).toInt() : 0);
        }
    }
    border.resize(4, 0);
    return border;
}

OperatorRows weightedRows() {
    using enum Function;
    return {
        {"convolution convolution3d", inferredAs<convolution>().withShape(convolved)},
        {"innerProduct", describedAs<innerProduct>().withShape(innerProductResult)},
        {"batchedMatmul", inferredAs<batchedMatmul>()},
        {"embedding embeddingND", {.shape = embedded, .category = Category::Embedding}},
        {"simpleRecurrent gru uniDirectionalLSTM biDirectionalLSTM",
         describedAs<recurrent>().withShape(recurrentResults)},
        {"pooling.MAX pooling3d.MAX globalPooling3d.MAX", inferredAs<pooling>(Maximum)},
        {"pooling.AVERAGE pooling3d.AVERAGE globalPooling3d.AVERAGE", inferredAs<pooling>(Mean)},
        {"pooling pooling3d globalPooling3d", inferredAs<pooling>()},
        {"upsample", inferredAs<upsample>()},
        {"resizeBilinear", inferredAs<resizeBilinear>()},
        {"cropResize", Category::Pooling},
        {"batchnorm", inferredAs<batchNorm>(BatchNorm)},
        {"batchnorm.instance", inferredAs<batchNorm>(InstanceNorm)},
        {"layerNormalization", inferredAs<layerNorm>(LayerNorm)},
        {"mvn l2normalize lrn scale", {.shape = likeOperand, .category = Category::Normalization}},
    };
}

} // namespace netlens::coreml::layer_rules
