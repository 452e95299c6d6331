#include "core/analysis/tensor/histogram.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace netlens::test {
namespace {

TEST(LargeIntegers, KeepTheirSpreadInStatisticsAndHistograms) {
    for (const std::int64_t first : {std::int64_t{1} << 60U, INT64_MIN, INT64_MAX - 20'000}) {
        for (const std::size_t count : {1000, 20'000}) {
            std::vector<std::int64_t> numbers(count);
            std::iota(numbers.begin(), numbers.end(), first);
            const Tensor tensor = makeTensor("int64", numbers);
            Progress progress;
            const Statistics found = computeStatistics(tensor, ProgressShare(progress));
            EXPECT_NEAR(found.deviation(), std::sqrt((static_cast<double>(count * count) - 1) / 12), 1e-9);
            EXPECT_EQ(found.min, first);
            EXPECT_EQ(found.max, numbers.back());
            EXPECT_THAT(computeHistogram(tensor, found, 10, ProgressShare(progress)).counts, testing::Each(count / 10));
        }
    }
}

} // namespace
} // namespace netlens::test
