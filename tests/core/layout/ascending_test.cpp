#include "core/layout/hierarchy/ascending.h"

#include <gtest/gtest.h>

namespace netlens {

TEST(Ascending, FindsWhatLowerBoundDoesInEverySet) {
    constexpr int kNumbers = 8;
    for (unsigned members = 1; members < 1U << kNumbers; ++members) {
        std::vector<int> items;
        for (int number = 0; number < kNumbers; ++number) {
            if ((members >> number & 1U) != 0) items.push_back(number);
        }
        for (int number = -2; number < kNumbers + 2; ++number)
            ASSERT_EQ(indexInAscending(items, number), std::ranges::lower_bound(items, number) - items.begin());
    }
}

} // namespace netlens
