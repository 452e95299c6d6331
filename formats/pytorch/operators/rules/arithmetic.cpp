#include "core/operations/arithmetic.h"

#include "formats/pytorch/operators/rules/common.h"

#include <cmath>

// Operators that take plain numbers as well as tensors. Their rules also compute the result of known numbers, because
// models calculate sizes with them.
namespace netlens::torch::rules {
namespace {

/// An operator of two operands.
Elementwise binary(const Call& call) {
    Facts operands{self(call), other(call)};
    const Function function = functionOf(call);
    const DType dtype = resultType(operands);
    const bool compares = function >= Function::Equal && function <= Function::GreaterOrEqual;
    if (call.given("rounding_mode") || factorArgument(call, "alpha") != 1)
        return {Function::Other, std::move(operands), dtype};
    return {function, std::move(operands),
            compares                       ? kBool
            : function == Function::Divide ? floatingFor(dtype)
                                           : dtype};
}

Elementwise swapped(const Call& call) {
    Elementwise op = binary(call);
    std::swap(op.operands[0], op.operands[1]);
    return op;
}

Elementwise unary(const Call& call) {
    const Fact input = self(call);
    const Function function = functionOf(call);
    const DType dtype = function == Function::SquareRoot ? floatingFor(input.dtype) : realFor(input.dtype);
    return {function, {input}, function == Function::Negate ? input.dtype : dtype};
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
    Fact result =
        resultOf(Elementwise{.operands = {a, b}, .dtype = operation == Binary::Divide ? floatingFor(dtype) : dtype});
    if (!a.scalar().isNumber() || !b.scalar().isNumber() || !roundsAlike(operation, a.scalar(), b.scalar()))
        return result;
    // Floating-point operands are rounded to the common dtype first.
    const auto converted = [&](const Fact& operand) {
        return resultType({a, b}) == kFloat32 ? withElement(tensorFact(kFloat32, Sizes()), operand.scalar()).scalar()
                                              : operand.scalar();
    };
    const Fact second = call.given("alpha") ? fold(Binary::Multiply, converted(b), call.arg("alpha")) : converted(b);
    return withElement(std::move(result), fold(operation, converted(a), second));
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
    const Binary operation = call.given("rounding_mode") ? Binary::FloorDivide : Binary::Divide;
    return arithmeticOf(call, operation, self(call), other(call));
}

/// Up to format version 3, dividing integer tensors gave integers.
Fact oldDivision(const Call& call) {
    const bool whole = isIntegral(resultType({self(call), other(call)}));
    return whole ? arithmeticOf(call, Binary::FloorDivide, self(call), other(call)) : division(call);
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
    const Fact negated = fold(Unary::Negate, input.scalar());
    return input.isTensor() ? withElement(input, negated) : negated;
}

template <double (*Round)(double)>
Fact rounding(const Call& call) {
    const Fact input = self(call);
    const Fact number = input.scalar();
    if (input.isTensor()) return withElement(input, number.real ? realFact(Round(*number.real)) : number);
    return input.isNumber() ? intFact(number.real ? truncated(Round(*number.real)) : number.integer) : Fact();
}

Fact squareRoot(const Call& call) {
    return self(call).isNumber() ? fold(Unary::SquareRoot, self(call)) : resultOf(unary(call));
}

Fact magnitude(const Call& call) {
    const Fact input = self(call);
    return input.isTensor() ? resultOf(unary(call)) : fold(Binary::Max, input, negation(call));
}

template <Binary Operation>
OperatorRules arithmeticRow(Function function) {
    return describedAs<binary>(function).withShape(arithmetic<Operation>);
}

} // namespace

OperatorRows arithmeticRules() {
    using enum Binary;
    return {
        {"add", arithmeticRow<Add>(Function::Add)},
        {"sub subtract", arithmeticRow<Subtract>(Function::Subtract)},
        {"rsub", describedAs<swapped>(Function::Subtract).withShape(reverseSubtraction)},
        {"mul multiply", arithmeticRow<Multiply>(Function::Multiply)},
        {"div", {oldDivision}, {3, 3}},
        {"div divide true_divide truediv", describedAs<binary>(Function::Divide).withShape(division)},
        {"floor_divide floordiv", arithmeticRow<FloorDivide>(Function::Other)},
        {"remainder mod", arithmeticRow<Remainder>(Function::Other)},
        {"pow", describedAs<binary>(Function::Power).withShape(power)},
        {"minimum sym_min", arithmeticRow<Min>(Function::Minimum)},
        {"maximum sym_max", arithmeticRow<Max>(Function::Maximum)},
        {"__and__ and bitwise_and", arithmeticRow<And>(Function::And)},
        {"__or__ or bitwise_or", arithmeticRow<Or>(Function::Or)},
        {"eq", arithmeticRow<Equal>(Function::Equal)},
        {"ne not_equal", arithmeticRow<NotEqual>(Function::NotEqual)},
        {"lt less", arithmeticRow<Less>(Function::Less)},
        {"le less_equal", arithmeticRow<LessOrEqual>(Function::LessOrEqual)},
        {"gt greater", arithmeticRow<Greater>(Function::Greater)},
        {"ge greater_equal", arithmeticRow<GreaterOrEqual>(Function::GreaterOrEqual)},
        {"neg negative", describedAs<unary>(Function::Negate).withShape(negation)},
        {"floor", describedAs<unary>(Function::Floor).withShape(rounding<std::floor>)},
        {"ceil", describedAs<unary>(Function::Ceil).withShape(rounding<std::ceil>)},
        {"trunc", describedAs<unary>().withShape(rounding<std::trunc>)},
        {"sqrt", describedAs<unary>(Function::SquareRoot).withShape(squareRoot)},
        {"abs absolute prim::abs", describedAs<unary>(Function::Abs).withShape(magnitude)},
        {"real imag", {magnitude}},
    };
}

} // namespace netlens::torch::rules
