#include "formats/tflite/rules/rows.h"

// Functions of elements, reductions, and changes of type.
namespace netlens::tflite {
namespace element_rules {
namespace {

using namespace ops;
using namespace rules;

template <int kLeast, int kMost>
Elementwise clamp(const Call& call) {
    return clamped(call.input(0), kLeast, kMost);
}

Elementwise sloped(const Call& call) {
    return elementwiseOf(functionOf(call), {call.input(0), call.arg("alpha")});
}

Elementwise elu(const Call& call) {
    return elementwiseOf(Function::Elu, {call.input(0), realFact(1)});
}

Elementwise gelu(const Call& call) {
    Elementwise op = ofAllInputs(call);
    op.approximates = call.flag("approximate");
    return op;
}

/// The result has the shape of `x`: unlike that of `SELECT_V2`, the condition of `SELECT` may pick whole rows.
Fact selected(const Call& call) {
    return tensorLike(call.arg("x"));
}

/// `beta` multiplies the input, so it is the neutral softmax only if that is 1.
Softmax softmax(const Call& call) {
    const bool isPlain = call.arg("beta", realFact(1)).asReal() == 1;
    return {
        .function = isPlain ? functionOf(call) : Function::Other, .input = call.input(0), .dtype = call.input(0).dtype};
}

Reduction reduction(const Call& call) {
    Reduction op{functionOf(call), call.arg("input"), integersOf(call.arg("axes")), call.flag("keep_dims"),
                 call.arg("input").dtype};
    // In TensorFlow Lite an empty list of axes reduces nothing, while in a `Reduction` it stands for all axes.
    if (op.axes.empty() && !op.input.asShape().empty()) throw NotCovered();
    return op;
}

Fact positionOfExtreme(const Call& call) {
    return tensorFact(storedDtype(call), withoutAxis(call.shape("input"), call.integer("axis")));
}

Fact topK(const Call& call) {
    const Fact values = tensorFact(call.input(0).dtype, withSize(call.shape("input"), -1, call.number("k")));
    return listFact({values, tensorFact({}, values.shape)});
}

RunningSum runningSum(const Call& call) {
    return {call.input(0), call.integer("axis")};
}

Cast cast(const Call& call) {
    return {call.input(0), storedDtype(call)};
}

/// The scale is that of whichever side is quantized; of the result, if both are.
Requantize requantize(const Call& call) {
    Requantize op{.input = call.input(0), .dtype = storedDtype(call)};
    for (const ValueId side : {op.input.source, call.node().outputs[0].values[0]}) {
        const ValueFacts* facts = side != kNone ? call.model().values[side].facts.get() : nullptr;
        if (facts == nullptr || !facts->scaling) continue;
        op.scale = realFact(facts->scaling->scale);
        op.zeroPoint = intFact(facts->scaling->zeroPoint);
    }
    return op;
}

OperatorRows rows() {
    using enum Function;
    OperatorRows all = rowsOf<ofAllInputs>({
        {"ADD ADD_N STABLEHLO_ADD", Add},
        {"SUB STABLEHLO_SUBTRACT", Subtract},
        {"MUL STABLEHLO_MULTIPLY", Multiply},
        {"DIV STABLEHLO_DIVIDE", Divide},
        {"FLOOR_MOD", Remainder},
        {"POW STABLEHLO_POWER", Power},
        {"MINIMUM STABLEHLO_MINIMUM", Minimum},
        {"MAXIMUM STABLEHLO_MAXIMUM", Maximum},
        {"SELECT_V2 STABLEHLO_SELECT", Where},
        {"LOGICAL_AND", And},
        {"LOGICAL_OR", Or},
        {"LOGICAL_NOT", Not},
        {"EQUAL", Equal},
        {"NOT_EQUAL", NotEqual},
        {"LESS", Less},
        {"LESS_EQUAL", LessOrEqual},
        {"GREATER", Greater},
        {"GREATER_EQUAL", GreaterOrEqual},
        {"NEG STABLEHLO_NEGATE", Negate},
        {"ABS STABLEHLO_ABS", Abs},
        {"FLOOR STABLEHLO_FLOOR", Floor},
        {"CEIL", Ceil},
        {"SQUARE", Square},
        {"SQRT", SquareRoot},
        {"RSQRT STABLEHLO_RSQRT", InverseSquareRoot},
        {"EXP STABLEHLO_EXPONENTIAL", Exp},
        {"LOG STABLEHLO_LOG", Log},
        {"FlexErf", Erf},
        {"SIN", Sin},
        {"COS STABLEHLO_COSINE", Cos},
        {"RELU", Relu},
        {"LOGISTIC STABLEHLO_LOGISTIC", Sigmoid},
        {"TANH STABLEHLO_TANH", Tanh},
        {"HARD_SWISH", HardSwish},
    });
    for (OperatorRow& row : all) row.rules = withFusedActivation(*row.rules);
    const OperatorRows reductions = rowsOf<reduction>({{"MEAN", Mean},
                                                       {"SUM", Add},
                                                       {"REDUCE_PROD", Multiply},
                                                       {"REDUCE_MAX", Maximum},
                                                       {"REDUCE_MIN", Minimum},
                                                       {"REDUCE_ANY REDUCE_ALL", Other}});
    return joinedRows(
        {all,
         reductions,
         {
             {"SQUARED_DIFFERENCE FLOOR_DIV ATAN2 BITWISE_XOR RIGHT_SHIFT ROUND SIGN REAL IMAG COMPLEX_ABS BUCKETIZE "
              "STABLEHLO_AND STABLEHLO_OR STABLEHLO_REMAINDER STABLEHLO_COMPARE STABLEHLO_CLAMP STABLEHLO_SHIFT_LEFT "
              "STABLEHLO_CBRT",
              inferredAs<ofAllInputs>().inCategory(Category::Arithmetic)},
             {"SELECT", describedAs<ofAllInputs>(Where).withShape(selected)},
             {"RELU6", inferredAs<clamp<0, 6>>(Clamp)},
             {"RELU_0_TO_1", inferredAs<clamp<0, 1>>(Clamp)},
             {"RELU_N1_TO_1", inferredAs<clamp<-1, 1>>(Clamp)},
             {"LEAKY_RELU", inferredAs<sloped>(LeakyRelu)},
             {"PRELU", inferredAs<sloped>(PRelu)},
             {"ELU", inferredAs<elu>(Elu)},
             {"GELU", inferredAs<gelu>(Gelu)},
             {"SOFTMAX", inferredAs<softmax>(Softmax)},
             {"LOG_SOFTMAX", inferredAs<softmax>(LogSoftmax)},
             {"ARG_MAX ARG_MIN", {.shape = positionOfExtreme, .category = Category::Reduction}},
             {"TOPK_V2", {.shape = topK, .category = Category::Reduction}},
             {"CUMSUM", describedAs<runningSum>().withShape(likeFirstInput)},
             {"*SEGMENT_SUM UNSORTED_SEGMENT_* REDUCE_WINDOW RFFT2D", Category::Reduction},
             {"CAST STABLEHLO_CONVERT", inferredAs<cast>()},
             {"QUANTIZE DEQUANTIZE", inferredAs<requantize>()},
             {"FAKE_QUANT", keepingShape(Category::Quantization)},
             {"RANDOM_* MULTINOMIAL STABLEHLO_RNG_BIT_GENERATOR", drawingAtRandom()},
         }});
}

} // namespace
} // namespace element_rules

ops::OperatorRows elementRows() {
    return element_rules::rows();
}

} // namespace netlens::tflite
