#include "core/analysis/tensor/number.h"

#include <gtest/gtest.h>

#include <random>

namespace netlens {
namespace {

template <typename Integer>
void expectExact(Integer value) {
    const Integer before = value - 1;
    EXPECT_EQ(static_cast<Integer>(Number(value)), value);
    EXPECT_EQ(static_cast<double>(Number(value)), static_cast<double>(value));
    EXPECT_TRUE(Number(before) < Number(value)) << value;
    EXPECT_EQ(Number(value) - Number(before), 1);
}

TEST(Number, HoldsEvery64BitInteger) {
    for (const std::int64_t value : {INT64_MIN + 1, INT64_C(-1), INT64_C(0), INT64_MAX}) expectExact(value);
    expectExact(UINT64_MAX);
    EXPECT_EQ(static_cast<std::int64_t>(Number(INT64_MIN)), INT64_MIN);
    EXPECT_TRUE(Number(INT64_MAX) < Number(0x1p63));
    std::mt19937_64 random(1);
    for (int round = 0; round < 1000; ++round) {
        const std::uint64_t bits = random() | 1U;
        expectExact(bits);
        expectExact(static_cast<std::int64_t>(bits) >> (round % 64));
    }
}

} // namespace
} // namespace netlens
