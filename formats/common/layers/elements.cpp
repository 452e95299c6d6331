#include "formats/common/layers/rules.h"

#include <algorithm>

// Operands, and functions of elements.
namespace netlens::layers {
namespace {

Identity passedOn(const Call& call) {
    return {call.input(0)};
}

Repeat repeated(const Call& call) {
    return {operand(call, 0)};
}

Fact tiledByInput(const Call& call) {
    return tiled(operand(call, 0), integersAt(call, 1));
}

Elementwise testOfElements(const Call& call) {
    Elementwise op = ofAllInputs(call);
    op.dtype = kBool;
    return op;
}

Elementwise relu6(const Call& call) {
    return clamped(operand(call, 0), 0, 6);
}

/// `Function::Divide` rounds towards zero, which equals rounding down if no number is negative. That lets sizes be
/// followed through a floored division.
Fact flooredQuotient(const Call& call) {
    Elementwise op = ofAllInputs(call);
    if (op.dtype.encoding != Encoding::Signed) return resultOf(op);
    for (const Fact& each : op.operands) {
        for (const Fact& number : each.items ? *each.items : Facts()) {
            if (!isAtMost(0, number.integer)) return resultOf(op);
        }
    }
    op.function = Function::Divide;
    return withContent(op, resultOf(op));
}

} // namespace

Fact operand(const Call& call, std::size_t position) {
    Fact fact = call.input(position);
    if (fact.kind == Fact::Kind::Unknown) fact.kind = Fact::Kind::Tensor;
    return fact;
}

Sizes integersAt(const Call& call, std::size_t position) {
    const Fact tensor = operand(call, position);
    return tensor.isNone() ? Sizes() : integersOf(tensor);
}

std::int64_t axisAt(const Call& call, std::size_t position) {
    return call.input(position).toInt().value();
}

Fact resultIn(const Call& call, Sizes shape) {
    return tensorFact(call.input(0).dtype, std::move(shape));
}

Fact perChannel(Fact vector, std::int64_t axes) {
    require(axes >= 0);
    if (vector.shape) vector.shape = joined({product(*vector.shape)}, Sizes(axes, 1));
    return vector;
}

Facts numbersIn(const Call& call, std::string_view name) {
    return call.arg(name).isNone() ? Facts() : call.list(name);
}

OperatorRules shapedBy(Fact (*shape)(const Call&), Category category) {
    return {.shape = shape, .category = category};
}

OperatorRules asIdentity() {
    return inferredAs<passedOn>();
}

OperatorRules asTile(Fact (*shape)(const Call&)) {
    return describedAs<repeated>().withShape(shape != nullptr ? shape : tiledByInput);
}

OperatorRules asFunction(Function function) {
    return foldedAs<ofAllInputs>(function);
}

Elementwise activation(const Call& call, const Facts& settings) {
    Facts operands{operand(call, 0)};
    operands.insert(operands.end(), settings.begin(), settings.end());
    return elementwiseOf(functionOf(call), std::move(operands));
}

Elementwise weightedBy(const Call& call, std::string_view factors) {
    Elementwise op = ofAllInputs(call);
    std::vector<double> numbers;
    for (const Fact& factor : numbersIn(call, factors)) numbers.push_back(factor.asReal());
    if (op.function == Function::Add && std::ranges::count(numbers, 1.0) != std::ssize(numbers))
        op.function = numbers == std::vector{1.0, -1.0} ? Function::Subtract : Function::Other;
    return op;
}

OperatorRows functionRows() {
    using enum Function;
    const auto test = foldedAs<testOfElements>;
    return {
        {"Add AddV2 AddN", asFunction(Add)},
        {"Sub Subtract", asFunction(Subtract)},
        {"Mul Multiply", asFunction(Multiply)},
        {"Div Divide RealDiv", asFunction(Divide)},
        {"FloorDiv", asFunction(Other).withShape(flooredQuotient).inCategory(Category::Arithmetic)},
        {"FloorMod", asFunction(Remainder)},
        {"Pow Power", asFunction(Power)},
        {"Minimum", asFunction(Minimum)},
        {"Maximum", asFunction(Maximum)},
        {"Select SelectV2", asFunction(Where)},
        {"LogicalAnd", test(And)},
        {"LogicalOr", test(Or)},
        {"LogicalNot", test(Not)},
        {"Equal", test(Equal)},
        {"NotEqual LogicalXor", test(NotEqual)},
        {"Less", test(Less)},
        {"LessEqual", test(LessOrEqual)},
        {"Greater", test(Greater)},
        {"GreaterEqual", test(GreaterOrEqual)},
        {"IsNan", test(IsNan)},
        {"IsInf IsFinite", test(Other).inCategory(Category::Arithmetic)},
        {"Neg Negative", asFunction(Negate)},
        {"Abs AbsVal", asFunction(Abs)},
        {"Floor", asFunction(Floor)},
        {"Ceil Ceiling", asFunction(Ceil)},
        {"Reciprocal Inv", asFunction(Reciprocal)},
        {"Square", asFunction(Square)},
        {"Sqrt", asFunction(SquareRoot)},
        {"Rsqrt", asFunction(InverseSquareRoot)},
        {"Exp", asFunction(Exp)},
        {"Log", asFunction(Log)},
        {"Erf", asFunction(Erf)},
        {"Sin", asFunction(Sin)},
        {"Cos", asFunction(Cos)},
        {"SquaredDifference Mod DivNoNan MulNoNan Sign Round Rint Expm1 Log1p Erfc Tan Asin Acos Atan Atan2 Sinh Cosh "
         "Asinh Acosh Atanh BitwiseAnd BitwiseOr BitwiseXor BitwiseNot",
         asFunction(Other).inCategory(Category::Arithmetic)},
        {"Relu", asFunction(Relu)},
        {"Relu6", inferredAs<relu6>(Clamp)},
        {"Sigmoid", asFunction(Sigmoid)},
        {"Tanh", asFunction(Tanh)},
        {"Selu Celu Mish Softplus Softsign BNLL Threshold Shrink", asFunction(Other).inCategory(Category::Activation)},
    };
}

Fusion activationNamed(Str name) {
    return fusionNamed(name).value_or(Fusion{{nameOf(Function::Other).kind, name}, Category::Activation});
}

} // namespace netlens::layers
