#include "formats/caffe2/net/rules/rules.h"
#include "formats/common/rules/tensors.h"

// Functions of each element, normalizations and reductions.
namespace netlens::caffe2 {
namespace elements {
namespace {

using namespace ops;

/// For operators whose result has the first input's type.
Elementwise keepingType(const Call& call) {
    Elementwise op{functionOf(call), call.inputs(), call.input(0).dtype, false};
    if (op.function == Function::LeakyRelu) op.operands.push_back(call.arg("alpha", realFact(0.01)));
    if (op.function == Function::Elu) op.operands.push_back(call.arg("alpha", realFact(1)));
    if (op.function == Function::Clamp) op.operands.insert(op.operands.end(), {call.arg("min"), call.arg("max")});
    if (call.has("exponent")) op.operands.push_back(call.arg("exponent"));
    return op;
}

Elementwise scale(const Call& call) {
    return {Function::Multiply, {call.input(0), call.arg("scale", realFact(1))}, call.input(0).dtype, false};
}

/// With `broadcast` set, the second input is stretched to the first in Caffe2's old way; else numpy's rules hold.
Elementwise arithmetic(const Call& call) {
    return {functionOf(call), call.inputs(), call.input(0).dtype, !call.flag("broadcast")};
}

Elementwise comparison(const Call& call) {
    Elementwise op = arithmetic(call);
    op.dtype = kBool;
    return op;
}

Softmax softmax(const Call& call) {
    return {Function::Softmax, call.input(0), call.number("axis", 1), true, call.input(0).dtype};
}

Normalization normalization(const Call& call) {
    const Function function = functionOf(call);
    const Int channels = hasChannelsLast(call) ? -1 : 1;
    return {function,
            call.input(0),
            call.input(1),
            call.input(2),
            call.input(3),
            call.input(4),
            call.arg("epsilon", realFact(1e-5)),
            function == Function::LayerNorm ? call.number("axis", 1) : channels,
            call.number("group", 32)};
}

Dropout dropout(const Call& call) {
    return {call.input(0), call.arg("ratio", realFact(0.5)), boolFact(!call.flag("is_test"))};
}

Requantize quantize(const Call& call) {
    return {call.input(0), call.arg("Y_scale"), call.arg("Y_zero_point"), dtypeNamed("quint8")};
}

Requantize dequantize(const Call& call) {
    return {.input = call.input(0), .dtype = kFloat32};
}

Reduction reduction(const Call& call) {
    return {functionOf(call), call.input(0), call.ints("axes"), call.flag("keepdims", true), call.input(0).dtype};
}

} // namespace
} // namespace elements

ops::OperatorRows elementRules() {
    using namespace elements;
    using enum Function;
    return {
        {"Relu", inferredAs<keepingType>(Relu)},
        {"LeakyRelu", inferredAs<keepingType>(LeakyRelu)},
        {"PRelu", inferredAs<keepingType>(PRelu)},
        {"Elu", inferredAs<keepingType>(Elu)},
        {"Gelu", inferredAs<keepingType>(Gelu)},
        {"Swish", inferredAs<keepingType>(Silu)},
        {"Sigmoid", inferredAs<keepingType>(Sigmoid)},
        {"Tanh", inferredAs<keepingType>(Tanh)},
        {"Clip", inferredAs<keepingType>(Clamp)},
        {"Exp", inferredAs<keepingType>(Exp)},
        {"Log", inferredAs<keepingType>(Log)},
        {"Sqrt", inferredAs<keepingType>(SquareRoot)},
        {"Rsqrt", inferredAs<keepingType>(InverseSquareRoot)},
        {"Sqr", inferredAs<keepingType>(Square)},
        {"Abs", inferredAs<keepingType>(Abs)},
        {"Negative", inferredAs<keepingType>(Negate)},
        {"Sin", inferredAs<keepingType>(Sin)},
        {"Cos", inferredAs<keepingType>(Cos)},
        {"Pow", inferredAs<keepingType>(Power)},
        {"Sum", inferredAs<keepingType>(Add)},
        {"SumRelu AddRelu", inferredAs<keepingType>(Add).asFused()},
        {"Max", inferredAs<keepingType>(Maximum)},
        {"Min", inferredAs<keepingType>(Minimum)},
        {"Mean", inferredAs<keepingType>(Mean)},
        {"Selu HardSigmoid Softplus Softsign", inferredAs<keepingType>()},
        {"WeightedSum", inferredAs<keepingType>().inCategory(Category::Arithmetic)},
        {"Scale", inferredAs<scale>(Multiply)},
        {"Add", inferredAs<arithmetic>(Add)},
        {"Sub", inferredAs<arithmetic>(Subtract)},
        {"Mul", inferredAs<arithmetic>(Multiply)},
        {"Div", inferredAs<arithmetic>(Divide)},
        {"EQ", inferredAs<comparison>(Equal)},
        {"NE", inferredAs<comparison>(NotEqual)},
        {"LT", inferredAs<comparison>(Less)},
        {"LE", inferredAs<comparison>(LessOrEqual)},
        {"GT", inferredAs<comparison>(Greater)},
        {"GE", inferredAs<comparison>(GreaterOrEqual)},
        {"And", inferredAs<comparison>(And)},
        {"Or", inferredAs<comparison>(Or)},
        {"Xor", inferredAs<comparison>()},
        {"Softmax", inferredAs<softmax>(Softmax)},
        {"SpatialBN", inferredAs<normalization>(BatchNorm)},
        {"InstanceNorm", inferredAs<normalization>(InstanceNorm)},
        {"GroupNorm", inferredAs<normalization>(GroupNorm)},
        {"LayerNorm", inferredAs<normalization>(LayerNorm)},
        {"AffineChannel LRN Normalize", inferredAs<normalization>()},
        {"Dropout", inferredAs<dropout>()},
        {"Quantize", inferredAs<quantize>()},
        {"Dequantize", inferredAs<dequantize>()},
        {"ReduceSum", inferredAs<reduction>(Add)},
        {"ReduceMean", inferredAs<reduction>(Mean)},
        {"ReduceMax", inferredAs<reduction>(Maximum)},
        {"ReduceMin", inferredAs<reduction>(Minimum)},
        {"ChannelShuffle", {rules::likeFirstInput}},
    };
}

} // namespace netlens::caffe2
