#include "formats/pytorch/operators/constants.h"

#include <algorithm>
#include <cmath>

namespace netlens::torch {
namespace {

using namespace shapes;

bool isConstant(const Fact& number) {
    return number.real || number.integer.known();
}

std::optional<bool> areEqual(const Fact& a, const Fact& b) {
    if (a.kind == Fact::Kind::Text && b.kind == Fact::Kind::Text) return a.text == b.text;
    if (!a.integer.symbol().empty() && a.integer == b.integer) return true;
    if (a.integer.known() && b.integer.known()) return a.integer == b.integer;
    if (isConstant(a) && isConstant(b)) return a.asReal() == b.asReal();
    if (!a.isList() || !b.isList() || !a.items || !b.items) return std::nullopt;
    if (a.items->size() != b.items->size()) return false;
    std::optional<bool> all = true;
    for (std::size_t index = 0; index < a.items->size(); ++index) {
        const auto equal = areEqual((*a.items)[index], (*b.items)[index]);
        if (equal == false) return false;
        if (!equal) all.reset();
    }
    return all;
}

std::optional<bool> compared(Binary operation, const Fact& a, const Fact& b) {
    using enum Binary;
    if (operation == Equal || operation == NotEqual) {
        const auto equal = areEqual(a, b);
        return equal ? std::optional(*equal == (operation == Equal)) : std::nullopt;
    }
    if (!isConstant(a) || !isConstant(b)) return std::nullopt;
    const std::partial_ordering order =
        a.real || b.real ? a.asReal() <=> b.asReal() : a.integer.value() <=> b.integer.value();
    if (operation == Less || operation == LessOrEqual) return operation == Less ? is_lt(order) : is_lteq(order);
    return operation == Greater ? is_gt(order) : is_gteq(order);
}

Int foldWhole(Binary operation, const Int& a, const Int& b) {
    using enum Binary;
    switch (operation) {
    case Add: return a + b;
    case Subtract: return a - b;
    case Multiply: return a * b;
    case FloorDivide: return floorDivide(a, b);
    case Remainder: return a - floorDivide(a, b) * b;
    default: break;
    }
    if (!a.known() || !b.known()) return {};
    if (operation == And || operation == Or) return operation == And ? a.value() & b.value() : a.value() | b.value();
    return operation == Min ? std::min(a.value(), b.value()) : std::max(a.value(), b.value());
}

std::optional<double> foldReal(Binary operation, double a, double b) {
    using enum Binary;
    switch (operation) {
    case Add: return a + b;
    case Subtract: return a - b;
    case Multiply: return a * b;
    case Divide: return a / b;
    case Power: return std::pow(a, b);
    case Min: return std::min(a, b);
    case Max: return std::max(a, b);
    default: return std::nullopt;
    }
}

Fact foldList(Binary operation, const Fact& list, const Fact& second) {
    Facts items;
    const auto append = [&](const Fact& more) {
        items.insert(items.end(), more.asItems().begin(), more.asItems().end());
    };
    if (operation == Binary::Add) {
        append(list);
        append(second);
        return listFact(std::move(items));
    }
    const Int length = second.integer * std::max<std::int64_t>(std::ssize(list.asItems()), 1);
    if (operation != Binary::Multiply || length.value() > kMostItems) return {};
    for (std::int64_t count = 0; count < second.integer.value(); ++count) append(list);
    return listFact(std::move(items));
}

} // namespace

Fact fold(Binary operation, const Fact& a, const Fact& b) {
    using enum Binary;
    if (operation >= Equal) return boolFact(compared(operation, a, b));
    if (a.isList()) return foldList(operation, a, b);
    if (!a.isNumber() || !b.isNumber()) return {};
    if (a.kind == Fact::Kind::Real || b.kind == Fact::Kind::Real || operation == Divide || operation == Power) {
        return realFact(isConstant(a) && isConstant(b) ? foldReal(operation, a.asReal(), b.asReal()) : std::nullopt);
    }
    Fact result = intFact(foldWhole(operation, a.integer, b.integer));
    if (a.kind == b.kind && (operation == And || operation == Or)) result.kind = a.kind;
    return result;
}

Fact fold(Unary operation, const Fact& number) {
    const std::optional<bool> truth = truthOf(number);
    switch (operation) {
    case Unary::ToBool: return boolFact(truth);
    case Unary::Not: return boolFact(truth ? std::optional(!*truth) : std::nullopt);
    case Unary::ToInteger: return intFact(number.real ? truncated(*number.real) : number.integer);
    case Unary::ToReal: return realFact(number.integer.known() ? number.asReal() : number.real);
    case Unary::Negate: return fold(Binary::Multiply, number, intFact(-1));
    case Unary::SquareRoot: break;
    }
    return realFact(isConstant(number) ? std::optional(std::sqrt(number.asReal())) : std::nullopt);
}

std::optional<bool> truthOf(const Fact& fact) {
    const Fact number = fact.scalar();
    return isConstant(number) ? std::optional(number.asReal() != 0) : std::nullopt;
}

} // namespace netlens::torch
