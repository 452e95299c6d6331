#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

// IEEE half precision, for which C++20 has no type.
namespace netlens {

/// Exact. It has no branches, so that a loop over it becomes vector code.
[[nodiscard]] inline float halfToFloat(std::uint16_t half) {
    const std::uint32_t magnitude = half & 0x7FFFU;
    constexpr std::uint32_t kBiasGap = (127U - 15U) << 23U;
    // Infinities and NaNs get the difference between the two exponent biases twice, which sets all exponent bits.
    const std::uint32_t normal =
        (magnitude << 13U) + kBiasGap + (kBiasGap & -static_cast<std::uint32_t>(magnitude >= 0x7C00U));
    const auto subnormal =
        std::bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(magnitude)) * 0x1p-24F);
    const std::uint32_t isSubnormal = -static_cast<std::uint32_t>(magnitude < 0x400U);
    return std::bit_cast<float>((half & 0x8000U) << 16U | (subnormal & isSubnormal) | (normal & ~isSubnormal));
}

/// Rounds to the nearest half, and a tie to the even one.
[[nodiscard]] inline std::uint16_t floatToHalf(float number) {
    const unsigned sign = std::signbit(number) ? 0x8000U : 0U;
    const float magnitude = std::abs(number);
    if (std::isnan(number)) return sign | 0x7E00U;
    if (magnitude >= 0x1p16F) return sign | 0x7C00U;
    // The leading 1 of the mantissa, and a carry out of it, each add one to the exponent.
    const int exponent = magnitude < 0x1p-14F ? -14 : std::ilogb(magnitude);
    return sign | static_cast<unsigned>(((exponent + 14) << 10) + std::lrint(std::ldexp(magnitude, 10 - exponent)));
}

} // namespace netlens
