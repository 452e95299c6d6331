#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/histogram.h"
#include "core/analysis/tensor/survey.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>
#include <numeric>
#include <random>
#include <tuple>

namespace netlens {
namespace {

using test::makeTensor;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> textsOf(const Tensor& tensor) {
    return ElementReader(tensor).texts(0, 100);
}

std::vector<std::string> decodedBytes(Str dtype, const std::vector<std::uint8_t>& bytes, std::int64_t count = 0) {
    return textsOf(makeTensor(dtype, bytes, {count == 0 ? std::ssize(bytes) : count}));
}

Statistics statisticsOf(const Tensor& tensor) {
    Progress progress;
    return computeStatistics(tensor, progress);
}

TEST(Elements, SmallFloatsDecodeToTheirValues) {
    EXPECT_THAT(decodedBytes("float8_e4m3fn", {0x01, 0x38, 0x7E, 0xFF, 0x80}),
                ElementsAre("0.001953125", "1", "448", "nan", "-0"));
    EXPECT_THAT(decodedBytes("float8_e4m3fnuz", {0x40, 0xFF, 0x80}), ElementsAre("1", "-240", "nan"));
    EXPECT_THAT(decodedBytes("float8_e5m2", {0x3C, 0x7B, 0xFC, 0x7D}), ElementsAre("1", "57344", "-inf", "nan"));
    EXPECT_THAT(decodedBytes("float8_e5m2fnuz", {0x40, 0x7F, 0x80}), ElementsAre("1", "57344", "nan"));
    EXPECT_THAT(decodedBytes("float8_e8m0fnu", {127, 126, 130, 255}), ElementsAre("1", "0.5", "8", "nan"));
    EXPECT_THAT(decodedBytes("float4_e2m1", {0x71, 0xD2}, 4), ElementsAre("0.5", "6", "1", "-3"));
    EXPECT_THAT(textsOf(makeTensor<std::uint16_t>("float16", {0x3C00, 0xFC00, 0x7E00})),
                ElementsAre("1", "-inf", "nan"));
    EXPECT_THAT(textsOf(makeTensor<std::uint16_t>("bfloat16", {0xBFC0, 0x7F80})), ElementsAre("-1.5", "inf"));
}

TEST(Elements, PackedIntegersAreReadFromAnOddOffset) {
    Tensor tensor = makeTensor<std::uint8_t>("int4", {0x81, 0x7F}, {3});
    tensor.offset = 1;
    EXPECT_THAT(textsOf(tensor), ElementsAre("-8", "-1", "7"));
    EXPECT_THAT(decodedBytes("quint2x4", {0b11100100}, 4), ElementsAre("0", "1", "2", "3"));
    EXPECT_THAT(decodedBytes("bool", {0, 2}), ElementsAre("0", "1"));
}

TEST(Elements, BigEndianSwapsEachPartOfAComplexNumber) {
    Tensor tensor = makeTensor<std::uint8_t>("complex64", {0x3F, 0x80, 0, 0, 0xC0, 0, 0, 0}, {1});
    tensor.bigEndian = true;
    EXPECT_THAT(textsOf(tensor), ElementsAre("1-2j"));
}

TEST(Elements, DescriptionsThatDoNotFitTheBytesAreRefused) {
    const auto refusal = [](const std::vector<std::int64_t>& shape, const std::vector<std::int64_t>& strides,
                            std::int64_t offset) {
        return [=] {
            Tensor tensor = makeTensor<float>("float32", {1, 2, 3, 4}, shape);
            tensor.strides = strides;
            tensor.offset = offset;
            static_cast<void>(ElementReader(tensor));
        };
    };
    for (const auto& read : {refusal({5}, {}, 0), refusal({4}, {}, 1), refusal({1}, {}, -1), refusal({2}, {-1}, 0),
                             refusal({3}, {INT64_MAX}, 0), refusal({3}, {INT64_MIN}, 0), refusal({2}, {}, INT64_MAX)})
        EXPECT_THAT(read, ThrowsMessage<Error>(HasSubstr("outside")));
    for (const auto& read : {refusal({-1}, {}, 0), refusal({2, 2}, {1}, 0), refusal({INT64_MAX, 9}, {0, 0}, 0)})
        EXPECT_THAT(read, ThrowsMessage<Error>(HasSubstr("not valid")));
    EXPECT_NO_THROW(refusal({0, 7}, {9, 9}, 99)());
}

/// Any strides, negative, zero and overlapping ones too, over storage in which each element is its own place.
TEST(Elements, RandomViewsAgreeWithPlainIndexing) {
    std::vector<std::int32_t> storage(400'000);
    std::iota(storage.begin(), storage.end(), -200'000);
    const Tensor base = makeTensor("int32", storage);
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        Tensor view{.dtype = base.dtype, .offset = 200'000, .data = base.data};
        for (unsigned rank = random() % 5; rank > 0; --rank) {
            constexpr std::array kStrides{0, 1, 1, -1, 2, 3, 6, -7, 100, 5000, -8000};
            view.shape.push_back(1 + random() % 6);
            view.strides.push_back(kStrides[random() % kStrides.size()]);
        }
        std::vector<double> expected;
        for (std::uint64_t at = 0; at < view.elementCount(); ++at) {
            const std::vector<std::int64_t> index = indexAt(view.shape, at);
            expected.push_back(std::inner_product(index.begin(), index.end(), view.strides.begin(), 0.0));
        }
        const std::size_t first = random() % expected.size();
        const std::size_t count = 1 + random() % (expected.size() - first);
        ASSERT_EQ(ElementReader(view).numbers(first, count), std::vector(&expected[first], &expected[first] + count));

        const Statistics found = statisticsOf(view);
        ASSERT_EQ(found.count, expected.size());
        ASSERT_EQ(found.min, std::ranges::min(expected));
        ASSERT_EQ(found.max, std::ranges::max(expected));
        ASSERT_EQ(found.sum, std::accumulate(expected.begin(), expected.end(), 0.0));
        ASSERT_EQ(found.zeros.count, std::ranges::count(expected, 0));
    }
}

TEST(Elements, LargeViewsAreReadInOrder) {
    std::vector<std::int32_t> places(700'000);
    std::iota(places.begin(), places.end(), 0);
    Tensor view = makeTensor("int32", places);
    using Sizes = std::vector<std::int64_t>;
    for (const auto& [shape, strides, offset] : std::vector<std::tuple<Sizes, Sizes, std::int64_t>>{
             {{96, 64}, {1, 96}, 0},
             {{33, 95}, {1, 33}, 0},
             {{467, 401}, {1, 1700}, 5},
             {{70, 45}, {-2, -9000}, 600'000},
             {{37, 5, 41}, {1, 40'000, 50}, 0},
             {{40, 3, 50}, {1, 0, 9000}, 0},
             {{50, 40}, {9000, 0}, 0},
         }) {
        view.shape = shape;
        view.strides = strides;
        view.offset = offset;
        const std::vector<double> found = ElementReader(view).numbers(0, view.elementCount());
        for (std::size_t at = 0; at < found.size(); ++at) {
            const Sizes index = indexAt(shape, at);
            ASSERT_EQ(found[at], std::inner_product(index.begin(), index.end(), strides.begin(), offset)) << shape[0];
        }
    }
}

TEST(Statistics, FiguresAreOverFiniteElements) {
    const Statistics found = statisticsOf(makeTensor<float>("float32", {2, NAN, 0, -INFINITY, 4, NAN}));
    EXPECT_EQ(std::tuple(found.min, found.max, found.mean()), std::tuple(0, 4, 2));
    EXPECT_DOUBLE_EQ(found.deviation(), std::sqrt(8.0 / 3));
    EXPECT_EQ(std::tuple(found.nan.count, found.nan.first, found.inf.first, found.zeros.first), std::tuple(2, 1, 3, 2));
    EXPECT_EQ(statisticsOf(makeTensor<float>("float32", {NAN})).finite(), 0);
    EXPECT_FALSE(statisticsOf(makeTensor<float>("float32", {})).allZero());
}

TEST(Statistics, ExtremesOfEachTypeAreExact) {
    const Statistics integers = statisticsOf(makeTensor<std::int64_t>("int64", {INT64_MAX, INT64_MAX - 1}));
    EXPECT_EQ(formatNumber(dtypeNamed("int64"), integers.min), "9223372036854775806");
    const Statistics huge = statisticsOf(makeTensor<double>("float64", {1.7e308, 1.7e308, -1.7e308, 1.7e308}));
    EXPECT_DOUBLE_EQ(huge.mean(), 0.85e308);
    for (const float size : {1e-30F, 1e30F, 3e38F}) {
        std::vector<float> elements(8192, size);
        std::fill_n(elements.begin() + 2048, 4096, -size);
        EXPECT_NEAR(statisticsOf(makeTensor("float32", elements)).deviation() / size, 1, 1e-6);
    }
}

TEST(Statistics, ASmallSpreadFarFromZeroKeepsItsDigits) {
    std::vector<float> elements(8192, 10'000.25F);
    for (std::size_t i = 0; i < elements.size(); i += 2) elements[i] = 9'999.75F;
    EXPECT_NEAR(statisticsOf(makeTensor("float32", elements)).deviation(), 0.25, 1e-6);
}

TEST(Statistics, FirstMeansFirstInRowMajorOrder) {
    Tensor transposed = makeTensor<float>("float32", {1, NAN, 1, 1, NAN, 1}, {2, 3});
    transposed.strides = {1, 2};
    EXPECT_EQ(statisticsOf(transposed).nan.first, 2);
}

TEST(Statistics, RepeatedElementsAreReadOnce) {
    Tensor expanded = makeTensor<float>("float32", {1, 0, 5, NAN}, {500'000'000, 4, 500'000'000});
    expanded.strides = {0, 1, 0};
    const Statistics found = statisticsOf(expanded);
    EXPECT_EQ(found.count, 1'000'000'000'000'000'000U);
    EXPECT_EQ(std::tuple(found.nan.count, found.nan.first, found.mean()),
              std::tuple(found.count / 4, 1'500'000'000, 2));

    Tensor overlapping = makeTensor("uint8", std::vector<std::uint8_t>(30'000), {10'000, 10'000, 10'000});
    overlapping.strides = {1, 1, 1};
    EXPECT_THAT([&] { statisticsOf(overlapping); }, ThrowsMessage<Error>(HasSubstr("claims")));
}

/// Checks the statistics of each instruction set against plain sums. An element is random bits within `mask`, together
/// with `exponent`, which keeps it of an everyday size. There are enough of them for several threads.
template <typename Bits>
void expectVectorsAgree(Str dtype, Bits mask, Bits exponent, Bits infinity) {
    std::mt19937 random(2);
    std::vector<Bits> elements((2U << 20U) / sizeof(Bits) + 5000);
    for (Bits& bits : elements) bits = random() % 50 == 0 ? 0 : (random() & mask) | exponent;
    elements[70'000] = infinity;
    elements[90'001] = elements.back() = infinity + 1;
    const Tensor tensor = makeTensor(dtype, elements);
    std::vector<double> finite = ElementReader(tensor).numbers(0, elements.size());
    std::erase_if(finite, [](double number) { return !std::isfinite(number); });
    const double mean = std::accumulate(finite.begin(), finite.end(), 0.0) / finite.size();
    const double deviation =
        std::sqrt(std::inner_product(finite.begin(), finite.end(), finite.begin(), 0.0) / finite.size() - mean * mean);
    const auto [low, high] = std::ranges::minmax(finite);
    const auto zeros = std::ranges::count(finite, 0);

    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(std::string(dtype) + " " + hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        const Statistics found = statisticsOf(tensor);
        EXPECT_EQ(std::tuple(found.min, found.max, found.zeros.count), std::tuple(low, high, zeros));
        EXPECT_EQ(std::tuple(found.inf.count, found.inf.first, found.nan.count, found.nan.first),
                  std::tuple(1, 70'000, 2, 90'001));
        EXPECT_NEAR(found.mean(), mean, 1e-7 * high);
        EXPECT_NEAR(found.deviation(), deviation, 1e-6 * deviation);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Statistics, EveryInstructionSetAgreesWithPlainSums) {
    expectVectorsAgree<std::uint32_t>("float32", 0x81FFFFFF, 0x3E000000, 0x7F800000);
    expectVectorsAgree<std::uint16_t>("bfloat16", 0x81FF, 0x3E00, 0x7F80);
    expectVectorsAgree<std::uint16_t>("float16", 0xBFFF, 0, 0x7C00);
    expectVectorsAgree<std::uint8_t>("float8_e5m2", 0x8F, 0x30, 0x7C);
}

TEST(Statistics, CanBeCancelled) {
    Progress progress;
    progress.cancel();
    const Tensor tensor = makeTensor("float32", std::vector<float>(2'000'000));
    EXPECT_THROW(static_cast<void>(computeStatistics(tensor, progress)), Cancelled);
}

TEST(Histogram, BinsCoverTheFiniteElements) {
    Progress progress;
    const auto countsOf = [&](const Tensor& tensor) {
        return computeHistogram(tensor, statisticsOf(tensor), 4, progress).counts;
    };
    EXPECT_THAT(countsOf(makeTensor<float>("float32", {0, 0.5, 1, 4, NAN})), ElementsAre(2, 1, 0, 1));
    EXPECT_THAT(countsOf(makeTensor<double>("float64", {-1.7e308, 1.7e308})), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(countsOf(makeTensor<std::int8_t>("int8", {-1, 1, 1})), ElementsAre(1, 0, 2));
    EXPECT_THAT(countsOf(makeTensor<std::int8_t>("int8", {0, 1, 2, 3, 4, 5})), ElementsAre(2, 2, 2));
    EXPECT_THAT(countsOf(makeTensor<float>("float32", {7, 7})), ElementsAre(2));
    EXPECT_THAT(countsOf(makeTensor<float>("float32", {NAN})), ElementsAre());
}

TEST(Survey, AnUnreadableTensorCostsOnlyItself) {
    const auto model = test::modelOf({{.dtype = dtypeNamed("float32"), .shape = {2}},
                                      makeTensor<std::uint8_t>("bits8", {1}),
                                      makeTensor<std::int16_t>("int16", {1, 2, 3, 4, 5})});
    Progress progress;
    const std::vector<TensorFindings> findings = surveyTensors(*model, progress);
    EXPECT_THAT(findings[0].failure, HasSubstr("does not hold"));
    EXPECT_THAT(findings[1].failure, HasSubstr("bits8"));
    EXPECT_THAT(findings[2].head, ElementsAre(1, 2, 3, 4));
    EXPECT_NEAR(progress.fraction(), 1, 0.001);
}

} // namespace
} // namespace netlens
