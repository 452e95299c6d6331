#pragma once

#include <cmath>
#include <limits>

namespace netlens::terms {

/// The rounding error of one step of arithmetic in single precision, relative to its operands. It leaves room for a
/// converter that does the steps in another order.
constexpr double kRounding = 0x1p-22;
/// The largest rounding error of a whole calculation, relative to its result, unless large numbers cancel. The first is
/// for single precision, and the second for narrower types.
constexpr double kMostRounding = 0x1p-9;
constexpr double kMostNarrowRounding = 0x1p-4;

/// A number with a bound for its rounding error: a faithful conversion of the model has it within `value ± bound`.
struct Approximate {
    double value = 0;
    double bound = 0;

    /// A number that a file spells out. The bound allows for another file that holds it in single precision.
    [[nodiscard]] static Approximate literal(double number) {
        return {number, number == std::trunc(number) && std::abs(number) < 0x1p24 ? 0 : std::abs(number) * kRounding};
    }
    /// Whether it is exactly `number`, with no rounding error.
    [[nodiscard]] bool is(double number) const { return value == number && bound == 0; }
};

/// Whether the number is infinite, or is one that exporters fill masks with in place of an infinity: the lowest
/// float16, or about the largest float32 of either sign.
[[nodiscard]] inline bool actsAsInfinity(double number) {
    constexpr double kLargestHalf = 65504;
    return number == -kLargestHalf || std::abs(number) > 0.99 * std::numeric_limits<float>::max();
}

/// Whether the two may be the same number, given their bounds. NaN agrees with NaN.
[[nodiscard]] inline bool agree(Approximate a, Approximate b) {
    if (a.value == b.value || (std::isnan(a.value) && std::isnan(b.value))) return true;
    if (actsAsInfinity(a.value) && actsAsInfinity(b.value)) return (a.value < 0) == (b.value < 0);
    return std::isfinite(a.value - b.value) && std::abs(a.value - b.value) <= a.bound + b.bound;
}

[[nodiscard]] inline Approximate operator*(Approximate a, Approximate b) {
    if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
    const double product = a.value * b.value;
    if (!std::isfinite(product)) return {product};
    return {product, std::abs(a.value) * b.bound + std::abs(b.value) * a.bound + std::abs(product) * kRounding};
}

[[nodiscard]] inline Approximate operator+(Approximate a, Approximate b) {
    if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
    const double sum = a.value + b.value;
    if (!std::isfinite(sum)) return {sum};
    return {sum, a.bound + b.bound + (std::abs(a.value) + std::abs(b.value)) * kRounding};
}

[[nodiscard]] inline Approximate operator-(Approximate a) {
    return {-a.value, a.bound};
}

[[nodiscard]] inline Approximate reciprocal(Approximate a) {
    const double result = 1 / a.value;
    if (a.is(1) || !std::isfinite(result) || result == 0) return {result};
    return {result, a.bound * result * result + std::abs(result) * kRounding};
}

} // namespace netlens::terms
