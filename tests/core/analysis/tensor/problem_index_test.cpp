#include "core/report/weights_report.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>

namespace netlens::test {
namespace {

TEST(ProblemIndex, CountsBothFloatsOfEachPairInATransposedTensor) {
    constexpr std::int64_t kRows = 16;
    constexpr std::int64_t kPairsInRow = 32;
    constexpr std::int64_t kDeadRow = 5;
    std::vector<std::uint8_t> pairs(kRows * kPairsInRow, 0x22);
    for (std::int64_t column = 0; column < kPairsInRow; ++column) pairs[column * kRows + kDeadRow] = 0;
    Tensor weight = withName("w", makeTensor("float4_e2m1fn_x2", pairs, {kRows, kPairsInRow}));
    weight.strides = {1, kRows};
    const auto model = modelOf({weight});

    Progress progress;
    const Report report{*model, surveyTensors(*model, progress)};
    EXPECT_THAT(summarizeHealth(report), testing::HasSubstr("w[5, 0]"));
    std::string json;
    writeJson(report, [&](std::string_view piece) { json += piece; });
    EXPECT_THAT(json, testing::HasSubstr(R"("problem": "dead_channels", "index": [5, 0])"));
}

} // namespace
} // namespace netlens::test
