#include "core/base/disjoint_sets.h"
#include "core/base/shared_vector.h"
#include "core/base/small_vector.h"

#include <gtest/gtest.h>

#include <random>

namespace netlens {

template <typename T>
void expectToAgreeWithAVector() {
    std::mt19937 random(1);
    SmallVector<T> small;
    std::vector<T> expected;
    for (int turn = 0; turn < 5000; ++turn) {
        if (random() % 4 == 0) {
            const std::size_t count = random() % (expected.size() + 1);
            small.truncate(count);
            expected.resize(count);
        } else {
            expected.push_back(random());
            small.push_back(expected.back());
        }
        SmallVector<T> copy = small;
        ASSERT_EQ(copy.toVector(), expected);
        small = std::move(copy);
        ASSERT_TRUE(small == SmallVector<T>(expected));
    }
    EXPECT_THROW(static_cast<void>(small.at(small.size())), std::out_of_range);
}

TEST(SmallVector, AgreesWithAVectorAsItGrowsAndShrinks) {
    expectToAgreeWithAVector<std::uint32_t>();
    expectToAgreeWithAVector<std::uint64_t>();
}

TEST(SharedVector, CopiesShareTheirItemsUntilOneIsEdited) {
    SharedVector<int> original;
    original.edit() = {1, 2};
    SharedVector<int> copy = original;
    EXPECT_EQ(copy.data(), original.data());
    copy.edit()[0] = 7;
    EXPECT_EQ(copy[0], 7);
    EXPECT_EQ(original[0], 1);
}

TEST(DisjointSets, JoinsUnderTheSecondLeader) {
    DisjointSets sets(5);
    sets.unite(0, 1);
    sets.unite(2, 3);
    sets.unite(0, 2);
    for (const std::uint32_t member : {0, 1, 2, 3}) EXPECT_EQ(sets.leaderOf(member), 3U);
    EXPECT_EQ(sets.leaderOf(4), 4U);
}

} // namespace netlens
