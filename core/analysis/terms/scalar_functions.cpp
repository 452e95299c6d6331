#include "core/analysis/terms/scalar_functions.h"

#include <algorithm>

namespace netlens::terms {
namespace {

using ops::Function;

bool holds(Function function, double x, double y) {
    switch (function) {
    case Function::And: return x != 0 && y != 0;
    case Function::Or: return x != 0 || y != 0;
    case Function::Not: return x == 0;
    case Function::Equal: return x == y;
    case Function::NotEqual: return x != y;
    case Function::Less: return x < y;
    case Function::LessOrEqual: return x <= y;
    case Function::Greater: return x > y;
    case Function::GreaterOrEqual: return x >= y;
    default: return std::isnan(x);
    }
}

double exactly(Function function, double x, double y) {
    switch (function) {
    case Function::Add: return x + y;
    case Function::Subtract: return x - y;
    case Function::Multiply: return x * y;
    case Function::Divide: return x / y;
    case Function::Remainder: return x - std::floor(x / y) * y;
    case Function::Power: return std::pow(x, y);
    case Function::Minimum: return std::min(x, y);
    case Function::Maximum: return std::max(x, y);
    case Function::Abs: return std::abs(x);
    case Function::Floor: return std::floor(x);
    case Function::Ceil: return std::ceil(x);
    case Function::Exp: return std::exp(x);
    case Function::Log: return std::log(x);
    case Function::Erf: return std::erf(x);
    case Function::Sin: return std::sin(x);
    case Function::Cos: return std::cos(x);
    case Function::Sigmoid: return 1 / (1 + std::exp(-x));
    case Function::Tanh: return std::tanh(x);
    default: return x;
    }
}

double inSinglePrecision(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : number * HUGE_VAL;
}

} // namespace

bool canEvaluate(Function function, std::size_t operands) {
    using enum Function;
    if (function == Where) return operands == 3;
    const auto isAmong = [&](std::initializer_list<Function> some) { return std::ranges::count(some, function) > 0; };
    if (isAmong({Other, Not, IsNan, Abs, Floor, Ceil, Exp, Log, Erf, Sin, Cos, Sigmoid, Tanh})) return operands == 1;
    return operands == 2 && (isLogical(function) || (function >= Add && function <= Maximum));
}

Approximate evaluate(Function function, const std::array<Approximate, 3>& operands, bool integral) {
    const auto& [x, y, z] = operands;
    if (function == Function::Where) return x.value != 0 ? y : z;
    if (isLogical(function)) return {holds(function, x.value, y.value) ? 1.0 : 0.0};
    const double exact = exactly(function, x.value, y.value);
    if (integral || function == Function::Floor || function == Function::Ceil) return {std::trunc(exact)};
    if (function == Function::Other) return x;
    const double result = inSinglePrecision(exact);
    if (function == Function::Multiply) return {result, (x * y).bound};
    if (function == Function::Add || function == Function::Subtract) return {result, (x + y).bound};
    const double bound = std::abs(exactly(function, x.value + x.bound, y.value) - exact) +
                         std::abs(exactly(function, x.value, y.value + y.bound) - exact) + std::abs(exact) * kRounding;
    return {result, std::isfinite(bound) ? bound : 0};
}

} // namespace netlens::terms
