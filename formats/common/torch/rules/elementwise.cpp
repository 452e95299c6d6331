#include "formats/common/torch/rules/numbers.h"

#include <algorithm>
#include <cmath>

namespace netlens::torch::rules {
namespace {

Fact broadcastResult(DType dtype, const Facts& operands) {
    Sizes shape;
    if (std::ranges::none_of(operands, &Fact::isTensor)) return {};
    for (const Fact& operand : operands) {
        if (operand.isNumber() || operand.kind == Fact::Kind::Text) continue;
        if (!operand.shape) return tensorFact(dtype, std::nullopt);
        shape = broadcast(shape, *operand.shape);
    }
    return tensorFact(dtype, std::move(shape));
}

/// The arguments among `names` that are given.
Facts operandsNamed(const Call& call, Facts operands, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (call.given(name)) operands.push_back(call.arg(name));
    }
    return operands;
}

Fact promoting(const Call& call) {
    const Facts operands =
        operandsNamed(call, {self(call)}, {"other", "b", "qb", "min", "max", "tensor1", "tensor2", "end"});
    return broadcastResult(resultType(operands), operands);
}

Fact promotingToFloat(const Call& call) {
    Fact result = promoting(call);
    result.dtype = floatingFor(result.dtype);
    return result;
}

Fact predicate(const Call& call) {
    return broadcastResult(kBool, operandsNamed(call, {self(call)}, {"other"}));
}

/// For operators whose result has the first argument's dtype whatever the others'.
Fact broadcastingSelf(const Call& call) {
    return broadcastResult(self(call).dtype, operandsNamed(call, {self(call)}, {"mask", "qb", "b", "end", "weight"}));
}

/// Division of whole numbers in tensors has rounded three ways over PyTorch's versions; this is where they agree.
bool roundsAlike(Binary operation, const Fact& a, const Fact& b) {
    if (a.kind == Fact::Kind::Real || b.kind == Fact::Kind::Real) return true;
    if (operation != Binary::Divide && operation != Binary::FloorDivide) return true;
    if (!a.integer.known() || !b.integer.known() || a.integer.value() < 0 || b.integer.value() <= 0) return false;
    return operation == Binary::FloorDivide || a.integer.value() % b.integer.value() == 0;
}

Fact arithmeticOf(const Call& call, Binary operation, const Fact& a, const Fact& b) {
    if (!a.isTensor() && !b.isTensor()) {
        const bool mayBeTensor = a.kind == Fact::Kind::Unknown || b.kind == Fact::Kind::Unknown;
        return mayBeTensor ? Fact() : fold(operation, a, b);
    }
    const DType dtype = operation >= Binary::Equal ? kBool : resultType({a, b});
    Fact result = broadcastResult(operation == Binary::Divide ? floatingFor(dtype) : dtype, {a, b});
    if (!a.scalar().isNumber() || !b.scalar().isNumber() || !roundsAlike(operation, a.scalar(), b.scalar()))
        return result;
    // Floating-point operands are rounded to the common dtype first.
    const auto converted = [&](const Fact& operand) {
        return resultType({a, b}) == kFloat32 ? holding(tensorFact(kFloat32, Sizes()), operand.scalar()).scalar()
                                              : operand.scalar();
    };
    const Fact second = call.given("alpha") ? fold(Binary::Multiply, converted(b), call.arg("alpha")) : converted(b);
    return holding(std::move(result), fold(operation, converted(a), second));
}

template <Binary Operation>
Fact arithmetic(const Call& call) {
    const std::string_view overload = call.op().overload;
    if (overload == "left_t" || overload == "right_") return fold(Operation, listFact(call.list("l")), call.arg("n"));
    if (overload == "t" || overload.ends_with("_list"))
        return fold(Operation, listFact(call.list("a")), listFact(call.list("b")));
    return arithmeticOf(call, Operation, self(call), other(call));
}

Fact division(const Call& call) {
    const bool rounds =
        call.given("rounding_mode") || (hasOldMeaning(call) && isIntegral(resultType({self(call), other(call)})));
    return arithmeticOf(call, rounds ? Binary::FloorDivide : Binary::Divide, self(call), other(call));
}

Fact reverseSubtraction(const Call& call) {
    return arithmeticOf(call, Binary::Subtract, other(call), self(call));
}

Fact power(const Call& call) {
    // TorchScript makes a float of two whole numbers, and Python a whole number.
    const bool scripted = call.op().name.starts_with("aten::");
    return scripted || self(call).kind == Fact::Kind::Real ? arithmetic<Binary::Power>(call) : Fact();
}

Fact negation(const Call& call) {
    const Fact input = self(call);
    const Fact negated = fold(Binary::Multiply, input.scalar(), intFact(-1));
    return input.isTensor() ? holding(input, negated) : negated;
}

template <double (*Round)(double)>
Fact rounding(const Call& call) {
    const Fact input = self(call);
    const Fact number = input.scalar();
    if (input.isTensor()) return holding(input, number.real ? realFact(Round(*number.real)) : number);
    return input.isNumber() ? intFact(number.real ? truncated(Round(*number.real)) : number.integer) : Fact();
}

Fact floatFunction(const Call& call) {
    const Fact input = self(call);
    if (input.isNumber()) return realFact(std::nullopt);
    return input.isTensor() ? tensorFact(floatingFor(input.dtype), input.shape) : Fact();
}

Fact squareRoot(const Call& call) {
    return self(call).isNumber() ? realFact(std::sqrt(self(call).asReal())) : floatFunction(call);
}

Fact magnitude(const Call& call) {
    const Fact input = self(call);
    if (input.isTensor()) return tensorFact(realFor(input.dtype), input.shape);
    return fold(Binary::Max, input, negation(call));
}

Fact where(const Call& call) {
    const Facts choices{self(call), other(call)};
    return broadcastResult(resultType(choices), {call.arg("condition"), choices[0], choices[1]});
}

Fact withDtypeArgument(const Call& call) {
    const Fact input = self(call);
    return tensorFact(dtypeArgument(call, call.flag("half_to_float") ? kFloat32 : input.dtype), input.shape);
}

Fact dequantized(const Call& call) {
    const Fact input = self(call);
    const DType dtype = dtypeArgument(call, dtypeArgument(call, kFloat32, "output_dtype"), "out_dtype");
    return input.isTensor() ? tensorFact(dtype, input.shape) : Fact();
}

Fact complexOf(const Call& call) {
    const Facts parts = operandsNamed(call, {}, {"real", "imag", "abs", "angle"});
    return broadcastResult(resultType(parts) == kFloat32 ? dtypeNamed("complex64") : DType(), parts);
}

Fact withMask(const Call& call) {
    return listFact({sameType(call), tensorFact(kBool, self(call).shape)});
}

} // namespace

RuleRows elementwiseRules() {
    using enum Binary;
    return {
        {"add", {arithmetic<Add>}},
        {"sub subtract", {arithmetic<Subtract>}},
        {"rsub", {reverseSubtraction}},
        {"mul multiply", {arithmetic<Multiply>}},
        {"div divide true_divide truediv", {division}},
        {"floor_divide floordiv", {arithmetic<FloorDivide>}},
        {"remainder mod", {arithmetic<Remainder>}},
        {"pow", {power}},
        {"minimum sym_min", {arithmetic<Min>}},
        {"maximum sym_max", {arithmetic<Max>}},
        {"__and__ and bitwise_and", {arithmetic<And>}},
        {"__or__ or bitwise_or", {arithmetic<Or>}},
        {"eq", {arithmetic<Equal>}},
        {"ne not_equal", {arithmetic<NotEqual>}},
        {"lt less", {arithmetic<Less>}},
        {"le less_equal", {arithmetic<LessOrEqual>}},
        {"gt greater", {arithmetic<Greater>}},
        {"ge greater_equal", {arithmetic<GreaterOrEqual>}},
        {"neg negative", {negation}},
        {"floor", {rounding<std::floor>}},
        {"ceil", {rounding<std::ceil>}},
        {"trunc", {rounding<std::trunc>}},
        {"sqrt", {squareRoot}},
        {"abs absolute prim::abs real imag", {magnitude}},
        {"fmod fmax fmin __xor__ bitwise_xor __lshift__ __rshift__ bitwise_left_shift bitwise_right_shift clamp clip "
         "clamp_min clamp_max addcmul addcdiv _add_relu gcd lcm heaviside",
         {promoting}},
        {"atan2 arctan2 hypot logaddexp logaddexp2 xlogy copysign", {promotingToFloat}},
        {"logical_and logical_or logical_xor logical_not isnan isinf isfinite isposinf isneginf isclose signbit",
         {predicate}},
        {"masked_fill masked_scatter lerp quantized::add quantized::add_relu quantized::mul quantized::mul_relu "
         "_quantized::add",
         {broadcastingSelf}},
        {"where", {where}},
        {"exp exp2 expm1 log log2 log10 log1p logit rsqrt reciprocal sin cos tan asin acos atan sinh cosh tanh asinh "
         "acosh atanh sinc erf erfc erfinv lgamma digamma sigmoid special_expit deg2rad rad2deg "
         "arcsin arccos arctan arcsinh arccosh arctanh i0",
         {floatFunction}},
        {"relu relu6 leaky_relu prelu _prelu_kernel rrelu elu selu celu gelu silu mish hardtanh hardsigmoid hardswish "
         "hardshrink softshrink softplus log_sigmoid threshold round frac sign sgn square bitwise_not nan_to_num "
         "fake_quantize_per_tensor_affine fake_quantize_per_channel_affine fused_moving_avg_obs_fake_quant "
         "quantized::relu6 quantized::hardswish quantized::leaky_relu quantized::elu quantized::celu "
         "quantized::sigmoid fix positive conj_physical zero uniform _masked_softmax "
         "quantized::softmax quantized::prelu quantized::threshold quantized::clamp quantized::dropout "
         "quantized::add_scalar quantized::add_scalar_relu quantized::mul_scalar quantized::mul_scalar_relu",
         {sameType}},
        {"dropout feature_dropout alpha_dropout feature_alpha_dropout conj _conj resolve_conj resolve_neg",
         {sameType, nullptr, Effect::Aliases}},
        {"__iand__ __ior__ __ixor__ __ilshift__ __irshift__", {sameType, nullptr, Effect::WritesElements}},
        {"native_dropout", {withMask}},
        {"softmax _softmax _safe_softmax log_softmax _log_softmax quantize_per_tensor quantize_per_channel "
         "quantize_per_tensor_dynamic quantized_decomposed::quantize_per_tensor "
         "quantized_decomposed::quantize_per_channel quantized_decomposed::quantize_per_token",
         {withDtypeArgument}},
        {"dequantize quantized_decomposed::dequantize_per_tensor quantized_decomposed::dequantize_per_channel "
         "quantized_decomposed::dequantize_per_token",
         {dequantized}},
        {"complex polar", {complexOf}},
    };
}

} // namespace netlens::torch::rules
