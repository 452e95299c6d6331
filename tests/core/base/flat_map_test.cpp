#include "core/base/flat_map.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace netlens {

TEST(FlatMap, AgreesWithAMapAsItGrows) {
    FlatMap<std::uint64_t, int> flat;
    std::map<std::uint64_t, int> expected;
    std::mt19937 random(1);
    for (int turn = 0; turn < 20'000; ++turn) {
        if (turn == 100) flat.reserve(3000);
        const std::uint64_t key = std::uint64_t{random() % 10'000} << 40U;
        ASSERT_EQ(flat.find(key) != nullptr, expected.contains(key));
        const auto [mapped, isNew] = flat.tryEmplace(key, turn);
        ASSERT_EQ(isNew, expected.try_emplace(key, turn).second);
        ASSERT_EQ(mapped, expected[key]);
    }
}

TEST(FlatMap, ComparesNamesByTheirText) {
    const std::string_view text = "abab";
    FlatMap<std::string_view, int> flat;
    flat[text.substr(0, 2)] = 7;
    EXPECT_EQ(flat[text.substr(2)], 7);
    EXPECT_EQ(flat.find(text), nullptr);
    EXPECT_EQ(flat.find(""), nullptr);
}

} // namespace netlens
