#include "formats/keras/catalog.h"
#include "formats/keras/rules/rows.h"

// Functions of elements, activations and reductions.
namespace netlens::keras {
namespace element_rules {
namespace {

using namespace ops;
using namespace rules;

/// The slope of `hard_sigmoid` is not the same in Keras 2 and 3, and so is left unknown.
Facts defaultOperands(Function function) {
    if (function == Function::HardSigmoid) return {realFact(std::nullopt), realFact(0.5)};
    if (function == Function::LeakyRelu) return {realFact(0.2F)};
    return function == Function::Elu ? Facts{realFact(1)} : Facts();
}

/// A layer such as `Add` takes one list. An operation takes tensors and numbers, by position or by name.
Facts operandsOf(const Call& call) {
    Facts operands = call.valuesIn("input");
    if (operands.empty()) operands.push_back(call.arg("input"));
    if (call.has("input0")) operands.insert(operands.begin(), call.arg("input0"));
    for (const std::string_view name : {"input1", "input2", "y", "x2", "b"}) {
        if (call.has(name)) operands.push_back(call.arg(name));
    }
    return operands;
}

Elementwise arithmetic(const Call& call) {
    return elementwiseOf(functionOf(call), operandsOf(call));
}

/// The slope is `negative_slope` in Keras 3, and `alpha` in Keras 2.
Elementwise activation(const Call& call) {
    Elementwise op = elementwiseOf(functionOf(call), defaultOperands(functionOf(call)));
    if (!op.operands.empty()) op.operands[0] = call.arg("negative_slope", call.arg("alpha", op.operands[0]));
    if (op.function == Function::PRelu) op.operands = {call.arg("alpha")};
    op.operands.insert(op.operands.begin(), call.input(0));
    op.dtype = call.input(0).dtype;
    op.approximates = op.function == Function::Gelu && call.flag("approximate");
    return op;
}

Elementwise reluLayer(const Call& call) {
    const Fact slope = call.arg("negative_slope", realFact(0));
    const bool isBounded = call.given("max_value");
    if (call.arg("threshold", realFact(0)).asReal() != 0 || (isBounded && slope.asReal() != 0))
        return elementwiseOf(Function::Other, {call.input(0)});
    if (slope.asReal() != 0) return elementwiseOf(Function::LeakyRelu, {call.input(0), slope});
    return isBounded ? clamped(call.input(0), 0, call.arg("max_value").asReal())
                     : elementwiseOf(Function::Relu, {call.input(0)});
}

Elementwise relu6(const Call& call) {
    return clamped(call.input(0), 0, 6);
}

Softmax softmax(const Call& call) {
    const Sizes axes = call.ints("axis", {-1});
    return {.function = axes.size() == 1 ? functionOf(call) : Function::Other,
            .input = call.input(0),
            .axis = axes.at(0),
            .dtype = call.input(0).dtype};
}

Identity identity(const Call& call) {
    return {call.input(0)};
}

/// A dropout or a random augmentation does nothing unless its call sets `training`.
Dropout dropout(const Call& call) {
    return {call.input(0), call.arg("rate"), call.arg("training", boolFact(false))};
}

Reduction reduction(const Call& call) {
    return {functionOf(call), call.input(0), call.ints("axis"), call.flag("keepdims"), call.input(0).dtype};
}

MatrixProduct matmul(const Call& call) {
    const Facts operands = operandsOf(call);
    return {operands.at(0), operands.at(1), noneFact(), call.flag("transpose_a"), call.flag("transpose_b")};
}

Cast cast(const Call& call) {
    const Fact dtype = call.arg("dtype");
    return {call.input(0), dtypeNamed(dtype.text)};
}

OperatorRows rows() {
    using enum Function;
    return joinedRows({
        rowsOf<arithmetic>({{"Add *.add *.Add *.AddV2", Add},
                            {"Subtract *.subtract *.Sub", Subtract},
                            {"Multiply *.multiply *.Mul", Multiply},
                            {"Divide TrueDivide *.divide *.truediv *.RealDiv", Divide},
                            {"Power *.pow", Power},
                            {"Maximum *.maximum", Maximum},
                            {"Minimum *.minimum", Minimum},
                            {"Average", Mean},
                            {"Where", Where},
                            {"Equal *.equal", Equal},
                            {"NotEqual *.not_equal", NotEqual},
                            {"Less *.less", Less},
                            {"Greater *.greater", Greater},
                            {"Negative *.negative", Negate},
                            {"Abs Absolute *.abs", Abs},
                            {"Square *.square", Square},
                            {"Sqrt *.sqrt", SquareRoot},
                            {"Rsqrt *.rsqrt", InverseSquareRoot},
                            {"Exp *.exp *.exponential", Exp},
                            {"Log *.log", Log},
                            {"Erf *.erf", Erf},
                            {"Sin *.sin", Sin},
                            {"Cos *.cos", Cos}}),
        rowsOf<activation>({{"Relu *.relu *.Relu", Relu},
                            {"LeakyReLU LeakyRelu *.leaky_relu", LeakyRelu},
                            {"PReLU", PRelu},
                            {"ELU Elu *.elu", Elu},
                            {"Gelu *.gelu", Gelu},
                            {"Silu *.silu *.swish", Silu},
                            {"Sigmoid *.sigmoid *.Sigmoid", Sigmoid},
                            {"Tanh *.tanh *.Tanh", Tanh},
                            {"HardSigmoid *.hard_sigmoid", HardSigmoid},
                            {"HardSilu *.hard_silu *.hard_swish", HardSwish}}),
        rowsOf<reduction>({{"Mean *.reduce_mean", Mean},
                           {"Sum *.reduce_sum", Add},
                           {"Prod *.reduce_prod", Multiply},
                           {"Max *.reduce_max", Maximum},
                           {"Min *.reduce_min", Minimum},
                           {"Any All Std Var", Other}}),
        {
            {"ReLU", inferredAs<reluLayer>(Clamp)},
            {"Relu6 *.relu6 *.Relu6", inferredAs<relu6>(Clamp)},
            {"Softmax *.softmax", inferredAs<softmax>(Softmax)},
            {"LogSoftmax *.log_softmax", inferredAs<softmax>(LogSoftmax)},
            {"Identity ActivityRegularization *.linear *.identity", inferredAs<identity>()},
            {"Activation ThresholdedReLU Selu Softplus Softsign Clip *.clip_by_value",
             keepingShape(Category::Activation)},
            {"*Dropout SpatialDropout* GaussianNoise RandomFlip RandomRotation RandomZoom RandomTranslation "
             "RandomContrast RandomBrightness",
             inferredAs<dropout>()},
            {"Masking", keepingShape(Category::Tensor)},
            {"Matmul *.matmul", inferredAs<matmul>()},
            {"Cast *.cast", inferredAs<cast>()},
        },
    });
}

} // namespace
} // namespace element_rules

std::vector<ops::Fusion> fusedActivation(const ops::Call& call) {
    using namespace ops;
    const Fact setting = call.arg("activation");
    if (setting.isNone() || setting.text == "linear") return {};
    if (setting.text == "relu6") return {fusionOfClamp(0, 6)};
    const OperatorRules* rules = operatorInfo(fmt::format("Activation.{}", setting.text.substr())).rules;
    const Function function = rules != nullptr ? rules->function : Function::Other;
    return {fusionOf(function, element_rules::defaultOperands(function))};
}

ops::OperatorRows elementRows() {
    return element_rules::rows();
}

} // namespace netlens::keras
