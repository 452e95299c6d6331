#include "core/base/half.h"

#include <gtest/gtest.h>

namespace netlens {
namespace {

TEST(Half, EveryCodeHasTheValueOfItsFields) {
    for (unsigned code = 0; code < 0x8000; ++code) {
        const int exponent = static_cast<int>(code >> 10U);
        const auto mantissa = static_cast<float>(code % 1024);
        if (code > 0x7C00) {
            ASSERT_TRUE(std::isnan(halfToFloat(code)));
            continue;
        }
        const float expected = exponent == 31  ? INFINITY
                               : exponent == 0 ? std::ldexp(mantissa, -24)
                                               : std::ldexp(1024 + mantissa, exponent - 25);
        ASSERT_EQ(halfToFloat(code), expected);
        ASSERT_EQ(std::bit_cast<std::uint32_t>(halfToFloat(code | 0x8000U)), std::bit_cast<std::uint32_t>(-expected));
        ASSERT_EQ(floatToHalf(expected), code);
        ASSERT_EQ(floatToHalf(-expected), code | 0x8000U);
    }
}

TEST(Half, RoundsToTheNearestAndTiesToEven) {
    for (unsigned code = 0; code < 0x7C00; ++code) {
        const float next = code == 0x7BFF ? 0x1p16F : halfToFloat(code + 1);
        const float middle = (halfToFloat(code) + next) / 2;
        ASSERT_EQ(floatToHalf(std::nextafter(middle, 0.0F)), code);
        ASSERT_EQ(floatToHalf(middle), code + code % 2);
        ASSERT_EQ(floatToHalf(std::nextafter(middle, next)), code + 1);
    }
    EXPECT_EQ(floatToHalf(1e30F), 0x7C00);
    EXPECT_TRUE(std::isnan(halfToFloat(floatToHalf(NAN))));
}

} // namespace
} // namespace netlens
