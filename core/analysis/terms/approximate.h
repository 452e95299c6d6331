#pragma once

#include <cmath>
#include <limits>

namespace netlens::terms {

/// What one step of arithmetic in single precision may lose, relative to its operands, with room for another order of
/// the steps.
constexpr double kRounding = 0x1p-22;
/// What all steps together lose, relative to their result, unless large numbers cancel: in single precision, and where
/// numbers have fewer bits.
constexpr double kMostRounding = 0x1p-9;
constexpr double kMostNarrowRounding = 0x1p-4;

/// A number, and how far from it a faithful conversion's may lie.
struct Approximate {
    double value = 0;
    double bound = 0;

    /// A number that a file spells out. Another may hold it in single precision.
    [[nodiscard]] static Approximate literal(double number) {
        return {number, number == std::trunc(number) && std::abs(number) < 0x1p24 ? 0 : std::abs(number) * kRounding};
    }
    /// Without a doubt, and so nothing that needs to be computed.
    [[nodiscard]] bool is(double number) const { return value == number && bound == 0; }
};

/// Masks are filled with an infinity or with the largest number of their type, as it suits the exporter.
[[nodiscard]] inline bool isLargest(double number) {
    constexpr double kLargestHalf = 65504;
    return number == -kLargestHalf || std::abs(number) > 0.99 * std::numeric_limits<float>::max();
}

[[nodiscard]] inline bool agree(Approximate a, Approximate b) {
    if (a.value == b.value || (std::isnan(a.value) && std::isnan(b.value))) return true;
    if (isLargest(a.value) && isLargest(b.value)) return (a.value < 0) == (b.value < 0);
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
