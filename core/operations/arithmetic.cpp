#include "core/operations/arithmetic.h"

#include <algorithm>
#include <cmath>

namespace netlens::shapes {
namespace {

bool isConstant(const Fact& number) {
    return number.real || number.integer.known();
}

bool isBelow(const Int& a, const Int& b) {
    return a != b && (a.known() && b.known() ? a.value() < b.value() : isAtMost(a + 1, b));
}

std::optional<bool> areEqual(const Fact& a, const Fact& b) {
    if (a.kind == Fact::Kind::Text && b.kind == Fact::Kind::Text) return a.text == b.text;
    if (a.integer != Int() && b.integer != Int()) {
        if (a.integer == b.integer) return true;
        return isBelow(a.integer, b.integer) || isBelow(b.integer, a.integer) ? std::optional(false) : std::nullopt;
    }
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
    if (!isConstant(a) || !isConstant(b)) {
        const bool strict = operation == Less || operation == Greater;
        Int low = wholeOf(a);
        Int high = wholeOf(b);
        if (operation == Greater || operation == GreaterOrEqual) std::swap(low, high);
        if (isAtMost(low + (strict ? 1 : 0), high)) return true;
        return isAtMost(high + (strict ? 0 : 1), low) ? std::optional(false) : std::nullopt;
    }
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
    case Min: return minimum(a, b);
    case Max: return maximum(a, b);
    default: break;
    }
    if (!a.known() || !b.known()) return {};
    return operation == And ? a.value() & b.value() : a.value() | b.value();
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
        if (isConstant(a) && isConstant(b)) return realFact(foldReal(operation, a.asReal(), b.asReal()));
        const bool staysWhole = operation == Add || operation == Subtract || operation == Multiply;
        return realFactOf(staysWhole ? foldWhole(operation, wholeOf(a), wholeOf(b)) : Int());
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
    case Unary::ToReal: return number.real ? realFact(number.real) : realFactOf(number.integer);
    case Unary::Negate: return fold(Binary::Multiply, number, intFact(-1));
    case Unary::SquareRoot: break;
    }
    return realFact(isConstant(number) ? std::optional(std::sqrt(number.asReal())) : std::nullopt);
}

Int wholeOf(const Fact& number) {
    if (!number.real) return number.integer;
    return std::floor(*number.real) == *number.real ? truncated(*number.real) : Int();
}

std::optional<bool> truthOf(const Fact& fact) {
    const Fact number = fact.scalar();
    return isConstant(number) ? std::optional(number.asReal() != 0) : std::nullopt;
}

} // namespace netlens::shapes
