#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>

namespace netlens {

/// For sums and distances, which may pass the range of a double. On Arm Macs it is no wider than one.
using WideFloat = long double;

/// An element of any real type, exactly. Not every system has a float that holds 64-bit integers, so this is the
/// nearest double and what that leaves over.
class Number {
public:
    Number() = default;
    Number(double value) : m_nearest(value) {}
    template <std::integral Integer>
    Number(Integer value) {
        const auto bits = static_cast<std::uint64_t>(value);
        const auto low = static_cast<double>(bits & 0xFFFFFFFFU);
        const double high = std::signed_integral<Integer>
                                ? static_cast<double>(static_cast<std::int64_t>(bits) >> 32) * 0x1p32
                                : static_cast<double>(bits >> 32U) * 0x1p32;
        m_nearest = high + low;
        m_rest = low - (m_nearest - high);
    }

    explicit operator double() const { return m_nearest; }
    explicit operator WideFloat() const { return static_cast<WideFloat>(m_nearest) + m_rest; }
    /// For a whole number. One that `Integer` cannot hold wraps around.
    template <std::integral Integer>
    explicit operator Integer() const {
        const auto size = static_cast<std::uint64_t>(std::fmod(std::abs(m_nearest), 0x1p64));
        return static_cast<Integer>((m_nearest < 0 ? 0 - size : size) + static_cast<std::int64_t>(m_rest));
    }

    friend auto operator<=>(const Number&, const Number&) = default;
    /// Exact for integers that are less than 2^53 apart.
    friend WideFloat operator-(const Number& a, const Number& b) {
        return (static_cast<WideFloat>(a.m_nearest) - b.m_nearest) + (a.m_rest - b.m_rest);
    }

private:
    double m_nearest = 0;
    double m_rest = 0;
};

} // namespace netlens
