#include "formats/pytorch/operators/rules/common.h"

// Functions of each element, activations, dropout and quantization.
namespace netlens::torch::rules {
namespace {

/// `operands`, and after them the arguments among `names` that are given.
Facts withArguments(const Call& call, Facts operands, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (call.given(name)) operands.push_back(call.arg(name));
    }
    return operands;
}

Elementwise promoting(const Call& call) {
    Facts operands = withArguments(call, {self(call)}, {"other", "b", "qb", "tensor1", "tensor2", "end"});
    const DType dtype = resultType(operands);
    return {functionOf(call), std::move(operands), dtype};
}

Elementwise promotingToFloat(const Call& call) {
    Elementwise op = promoting(call);
    op.dtype = floatingFor(op.dtype);
    return op;
}

Elementwise clamp(const Call& call) {
    const DType dtype = resultType(withArguments(call, {self(call)}, {"min", "max"}));
    return {Function::Clamp, {self(call), call.arg("min"), call.arg("max")}, dtype};
}

Elementwise predicate(const Call& call) {
    return {functionOf(call), withArguments(call, {self(call)}, {"other"}), kBool};
}

/// For operators whose result has the first argument's dtype whatever the others'.
Elementwise broadcastingSelf(const Call& call) {
    const Fact input = self(call);
    return {functionOf(call), withArguments(call, {input}, {"mask", "qb", "b", "end", "weight"}), input.dtype};
}

Elementwise where(const Call& call) {
    const Facts choices{self(call), other(call)};
    return {Function::Where, {call.arg("condition"), choices[0], choices[1]}, resultType(choices)};
}

Elementwise maskedFill(const Call& call) {
    const Fact input = self(call);
    return {Function::Where, {call.arg("mask"), call.arg("value"), input}, input.dtype};
}

Elementwise complexOf(const Call& call) {
    const Facts parts = withArguments(call, {}, {"real", "imag", "abs", "angle"});
    return {Function::Other, parts, resultType(parts) == kFloat32 ? dtypeNamed("complex64") : DType()};
}

Elementwise floatFunction(const Call& call) {
    const Fact input = self(call);
    return {functionOf(call), {input}, floatingFor(input.dtype), false};
}

/// The row of a function such as `exp`, which gives floating-point results and also takes a plain number.
OperatorRules floatRow(Function function) {
    return describedAs<floatFunction>(function).withShape([](const Call& call) {
        return self(call).isNumber() ? realFact(std::nullopt) : resultOf(floatFunction(call));
    });
}

Elementwise keepingType(const Call& call) {
    Elementwise op{functionOf(call), {self(call)}, {}, false};
    op.dtype = op.operands[0].dtype;
    if (op.function == Function::LeakyRelu) op.operands.push_back(call.arg("negative_slope", realFact(0.01)));
    if (op.function == Function::PRelu) {
        // A vector has a slope for each channel.
        Fact& slopes = op.operands.emplace_back(call.arg("weight"));
        const std::size_t rank = op.operands[0].shape.value_or(Sizes()).size();
        if (slopes.shape && slopes.shape->size() == 1 && rank > 2) slopes.shape->resize(rank - 1, 1);
    }
    if (op.function == Function::Elu) op.operands.push_back(call.arg("alpha", realFact(1)));
    if (op.function == Function::HardSigmoid) op.operands.insert(op.operands.end(), {realFact(1.0 / 6), realFact(0.5)});
    op.approximates = op.function == Function::Gelu && call.arg("approximate").text == "tanh";
    if (op.function == Function::Clamp) {
        const bool isRelu6 = matchesAnyWord("*relu6*", call.op().name);
        op.operands.push_back(call.arg("min_val", intFact(isRelu6 ? 0 : -1)));
        op.operands.push_back(call.arg("max_val", intFact(isRelu6 ? 6 : 1)));
    }
    return op;
}

Softmax softmax(const Call& call) {
    const Fact input = self(call);
    return {functionOf(call), input, call.number("dim"), false,
            dtypeArgument(call, call.flag("half_to_float") ? kFloat32 : input.dtype)};
}

Dropout dropout(const Call& call) {
    return {self(call), call.arg("p"), call.arg("train")};
}

Fact withMask(const Call& call) {
    return listFact({sameType(call), tensorFact(kBool, self(call).shape)});
}

Requantize requantizeTo(const Call& call, DType dtype) {
    return {self(call), call.arg("scale", call.arg("scales")), call.arg("zero_point", call.arg("zero_points")), dtype,
            call.number("axis")};
}

Requantize quantize(const Call& call) {
    return requantizeTo(call, dtypeArgument(call, self(call).dtype));
}

Requantize dequantize(const Call& call) {
    // One overload takes a list.
    if (!self(call).isTensor()) throw Undecided();
    return requantizeTo(call, dtypeArgument(call, dtypeArgument(call, kFloat32, "output_dtype"), "out_dtype"));
}

} // namespace

OperatorRows elementwiseRules() {
    using enum Function;
    return {
        {"relu", inferredAs<keepingType>(Relu)},
        {"leaky_relu", inferredAs<keepingType>(LeakyRelu)},
        {"prelu _prelu_kernel", inferredAs<keepingType>(PRelu)},
        {"elu", inferredAs<keepingType>(Elu)},
        {"gelu", inferredAs<keepingType>(Gelu)},
        {"silu", inferredAs<keepingType>(Silu)},
        {"hardsigmoid", inferredAs<keepingType>(HardSigmoid)},
        {"hardswish", inferredAs<keepingType>(HardSwish)},
        {"hardtanh relu6 quantized::relu6", inferredAs<keepingType>(Clamp)},
        {"square", inferredAs<keepingType>(Square)},
        {"sigmoid", floatRow(Sigmoid)},
        {"tanh", floatRow(Tanh)},
        {"exp", floatRow(Exp)},
        {"log", floatRow(Log)},
        {"erf", floatRow(Erf)},
        {"sin", floatRow(Sin)},
        {"cos", floatRow(Cos)},
        {"reciprocal", floatRow(Reciprocal)},
        {"rsqrt", floatRow(InverseSquareRoot)},
        {"exp2 expm1 log2 log10 log1p logit tan asin acos atan sinh cosh asinh acosh atanh sinc erfc erfinv "
         "lgamma digamma special_expit deg2rad rad2deg arcsin arccos arctan arcsinh arccosh arctanh i0",
         floatRow(Other)},
        {"rrelu selu celu mish hardshrink softshrink softplus log_sigmoid threshold round frac sign sgn "
         "bitwise_not nan_to_num fix positive conj_physical fake_quantize_per_tensor_affine "
         "fake_quantize_per_channel_affine quantized::hardswish quantized::leaky_relu quantized::elu quantized::celu "
         "quantized::sigmoid quantized::prelu quantized::threshold quantized::clamp quantized::add_scalar "
         "quantized::add_scalar_relu quantized::mul_scalar quantized::mul_scalar_relu",
         inferredAs<keepingType>()},
        {"clamp clip clamp_min clamp_max", inferredAs<clamp>(Clamp).inCategory(Category::Arithmetic)},
        {"_add_relu", inferredAs<promoting>(Add).asFused().withFusions(fusionsInName)},
        {"fmod fmax fmin __xor__ bitwise_xor __lshift__ __rshift__ bitwise_left_shift bitwise_right_shift addcmul "
         "addcdiv gcd lcm heaviside",
         inferredAs<promoting>()},
        {"atan2 arctan2 hypot logaddexp logaddexp2 xlogy copysign", inferredAs<promotingToFloat>()},
        {"logical_and", inferredAs<predicate>(And)},
        {"logical_or", inferredAs<predicate>(Or)},
        {"logical_not", inferredAs<predicate>(Not)},
        {"isnan", inferredAs<predicate>(IsNan)},
        {"logical_xor isinf isfinite isposinf isneginf isclose signbit", inferredAs<predicate>()},
        {"quantized::add quantized::add_relu _quantized::add",
         inferredAs<broadcastingSelf>(Add).asFused().withFusions(fusionsInName)},
        {"quantized::mul quantized::mul_relu", inferredAs<broadcastingSelf>(Multiply).asFused()},
        {"masked_fill", inferredAs<maskedFill>(Where)},
        {"masked_scatter lerp", inferredAs<broadcastingSelf>()},
        {"where", inferredAs<where>(Where)},
        {"complex polar", inferredAs<complexOf>()},
        {"softmax _softmax _safe_softmax", inferredAs<softmax>(Softmax)},
        {"log_softmax _log_softmax", inferredAs<softmax>(LogSoftmax)},
        {"quantized::softmax _masked_softmax", inferredAs<softmax>(Softmax).asFused()},
        {"dropout feature_dropout alpha_dropout feature_alpha_dropout", aliasing(inferredAs<dropout>())},
        {"native_dropout", inferredAs<dropout>().withShape(withMask)},
        {"quantize_per_tensor quantize_per_channel quantize_per_tensor_dynamic "
         "quantized_decomposed::quantize_per_tensor quantized_decomposed::quantize_per_channel "
         "quantized_decomposed::quantize_per_token",
         inferredAs<quantize>()},
        {"dequantize quantized_decomposed::dequantize_per_tensor quantized_decomposed::dequantize_per_channel "
         "quantized_decomposed::dequantize_per_token",
         inferredAs<dequantize>()},
        {"uniform", {.shape = sameType, .random = true}},
        {"zero fused_moving_avg_obs_fake_quant quantized::dropout", {sameType}},
        {"conj _conj resolve_conj resolve_neg", aliasing({sameType})},
        {"__iand__ __ior__ __ixor__ __ilshift__ __irshift__", {sameType, nullptr, Effect::WritesElements}},
    };
}

} // namespace netlens::torch::rules
