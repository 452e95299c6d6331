#include "core/analysis/compare/sequence.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace netlens::compare {
namespace {

std::size_t longestCommonLength(const Keys& keys) {
    std::vector<std::size_t> row(keys[kB].size() + 1);
    for (const Key key : keys[kA]) {
        const std::vector<std::size_t> above = row;
        for (std::size_t i = 1; i < row.size(); ++i)
            row[i] = key == keys[kB][i - 1] ? above[i - 1] + 1 : std::max(above[i], row[i - 1]);
    }
    return row.back();
}

TEST(CompareSequence, FindsALongestCommonSubsequenceOrPastItsLimitAGoodOne) {
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        const bool isLong = round % 100 == 0;
        Keys keys;
        for (std::vector<Key>& side : keys) {
            side.resize(isLong ? 1500 : random() % 40);
            std::ranges::generate(side, [&] { return 1 + random() % 4; });
        }
        const std::vector<Pair> common = commonSubsequence(keys, Progress());
        EXPECT_EQ(ascendingChain(common), common);
        EXPECT_TRUE(std::ranges::all_of(common, [&](Pair at) { return keys[kA].at(at[kA]) == keys[kB].at(at[kB]); }));
        EXPECT_GE(common.size(), longestCommonLength(keys) * (isLong ? 95 : 100) / 100);
    }
}

} // namespace
} // namespace netlens::compare
