#include "core/operations/int.h"

#include <cmath>

namespace netlens::shapes {

Int Int::named(Str symbol) {
    Int result;
    result.m_symbol = symbol;
    return result;
}

std::int64_t Int::value() const {
    if (!m_known) throw Undecided();
    return m_value;
}

Int operator+(const Int& a, const Int& b) {
    if (a.is(0)) return b;
    if (b.is(0)) return a;
    std::int64_t sum = 0;
    return a.known() && b.known() && !__builtin_add_overflow(a.value(), b.value(), &sum) ? Int(sum) : Int();
}

Int operator-(const Int& a, const Int& b) {
    return a + b * -1;
}

Int operator*(const Int& a, const Int& b) {
    if (a.is(1) || b.is(0)) return b;
    if (b.is(1) || a.is(0)) return a;
    std::int64_t result = 0;
    return a.known() && b.known() && !__builtin_mul_overflow(a.value(), b.value(), &result) ? Int(result) : Int();
}

Int floorDivide(const Int& a, const Int& b) {
    require(!b.is(0));
    if (b.is(1) || b.is(-1)) return a * b;
    if (!a.known() || !b.known()) return {};
    const bool roundedUp = a.value() % b.value() != 0 && (a.value() < 0) != (b.value() < 0);
    return a.value() / b.value() - (roundedUp ? 1 : 0);
}

Int ceilDivide(const Int& a, const Int& b) {
    return b.is(1) ? a : floorDivide(a * -1, b) * -1;
}

Int truncated(double number) {
    return std::abs(number) < 0x1p63 ? Int(static_cast<std::int64_t>(number)) : Int();
}

Int product(std::span<const Int> sizes) {
    Int result = 1;
    for (const Int& size : sizes) result = result * size;
    return result;
}

} // namespace netlens::shapes
