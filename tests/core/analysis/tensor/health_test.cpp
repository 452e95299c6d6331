#include "core/report/weights_report.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace netlens::test {
namespace {

std::vector<float> normalWeights(std::size_t count) {
    std::mt19937 random(1);
    std::normal_distribution<float> normal(0, 0.02F);
    std::vector<float> weights(count);
    for (float& weight : weights) weight = normal(random);
    return weights;
}

Health healthOf(const Tensor& tensor) {
    Progress progress;
    return computeHealth(tensor, computeStatistics(tensor, progress), progress).value_or(Health());
}

/// Rounds each run of `length` weights by its own range.
double roundingError(std::span<const float> weights, std::size_t length, int largestCode) {
    double errors = 0;
    double squares = 0;
    for (std::size_t first = 0; first < weights.size(); first += length) {
        double step = 0;
        for (const double weight : weights.subspan(first, length))
            step = std::max(step, std::abs(weight) / largestCode);
        for (const double weight : weights.subspan(first, length)) {
            errors += std::pow(weight - std::round(weight / step) * step, 2);
            squares += weight * weight;
        }
    }
    return std::sqrt(errors / squares);
}

TEST(Health, HasTheErrorsOfPlainRounding) {
    for (const auto& [rows, columns] : {std::pair(2, 3), {33, 19}, {9, 4101}, {1100, 501}}) {
        std::vector<float> weights = normalWeights(rows * columns);
        weights[weights.size() - 2] = -0.5;
        const Health health = healthOf(makeTensor("float32", weights, {rows, columns}));
        const Health::Errors perRow = health.matrix.value_or(Health::Matrix()).perRow;
        EXPECT_EQ(health.peak, weights.size() - 2);
        EXPECT_NEAR(health.perTensor.int8, roundingError(weights, weights.size(), 127), 1e-6);
        EXPECT_NEAR(perRow.int4, roundingError(weights, columns, 7), 1e-6);
        if (rows > 1000) continue;
        EXPECT_NEAR(health.perTensor.int4, roundingError(weights, weights.size(), 7), 1e-6);
        EXPECT_NEAR(perRow.int8, roundingError(weights, columns, 127), 1e-6);
    }
}

TEST(Health, IsTheSameInAnyTypeAndLayout) {
    // 1, 2, 0, 1 and -4, 1, 0, 2, three times over.
    const auto repeated = [](auto... row) { return std::vector{row..., row..., row...}; };
    const auto halves = [&](auto... bits) { return repeated(static_cast<std::uint16_t>(bits)...); };
    Tensor turned = makeTensor<float>(
        "float32", {1, -4, 1, -4, 1, -4, 2, 1, 2, 1, 2, 1, 0, 0, 0, 0, 0, 0, 1, 2, 1, 2, 1, 2}, {6, 4});
    turned.strides = {1, 6};
    for (const Tensor& tensor :
         {turned, makeTensor("float64", repeated(1.0, 2.0, 0.0, 1.0, -4.0, 1.0, 0.0, 2.0), {6, 4}),
          makeTensor("float16", halves(0x3C00, 0x4000, 0, 0x3C00, 0xC400, 0x3C00, 0, 0x4000), {6, 4}),
          makeTensor("bfloat16", halves(0x3F80, 0x4000, 0, 0x3F80, 0xC080, 0x3F80, 0, 0x4000), {6, 4})}) {
        const Health health = healthOf(tensor);
        const Health::Channels columns = health.matrix.value_or(Health::Matrix()).columns;
        EXPECT_EQ(health.peak, 4U) << tensor.dtype.name;
        EXPECT_NEAR(health.peakDeviations, 4.375 / std::sqrt(27.0 / 8 - 0.375 * 0.375), 1e-9);
        EXPECT_EQ(columns.spread, 2);
        EXPECT_EQ(std::pair(columns.dead.count, columns.dead.first), (std::pair<std::uint64_t, std::uint64_t>(1, 2)));
    }
}

TEST(Health, AChannelIsAnOutputAlsoWhereThoseComeLast) {
    std::vector<float> weights = normalWeights(3 * 3 * 4 * 16);
    for (std::size_t at = 5; at < weights.size(); at += 16) weights[at] = 0;
    const Health::Matrix matrix =
        healthOf(makeTensor("float32", weights, {3, 3, 4, 16})).matrix.value_or(Health::Matrix());
    EXPECT_EQ(matrix.rows.length, 36U);
    EXPECT_EQ(matrix.rows.dead.first, 5U);
}

TEST(Health, TheWorstComeFirstAndLeadToTheirElements) {
    static constexpr std::int64_t kSide = 128;
    const auto planted = [&](Str name, auto plant) {
        std::vector<float> weights = normalWeights(kSide * kSide);
        for (std::int64_t i = 0; i < kSide; ++i) plant(weights, i);
        return withName(name, makeTensor("float32", weights, {kSide, kSide}));
    };
    const auto model = modelOf({planted("l.0.fine", [](auto&, auto) {}),
                                planted("l.0.dead", [](auto& w, auto i) { w[9 * kSide + i] *= 1e-9F; }),
                                planted("l.2.spike", [](auto& w, auto) { w[3 * kSide + 4] = 75 * 0.02F; }),
                                planted("l.10.spike", [](auto& w, auto i) { w[i * kSide + 7] *= 40; }),
                                planted("huge", [](auto& w, auto) { w[1] = 65519, w[2] = -65520; })});
    Progress progress;
    const Report report{*model, surveyTensors(*model, progress)};
    std::vector<Problem> problems(model->tensors.size());
    for (TensorId id = 0; id < model->tensors.size(); ++id)
        problems[id] = diagnose(model->tensors[id], report.findings[id]).problem;
    using enum Problem;
    EXPECT_THAT(problems, testing::ElementsAre(None, DeadChannels, Outlier, UnevenChannels, BeyondFloat16));
    EXPECT_THAT(worstTensorsFirst(*model, report.findings), testing::ElementsAre(4, 3, 2, 1));
    EXPECT_THAT(summarizeHealth(report),
                testing::ContainsRegex(R"(huge\[0, 2\] +1 of.*, 7\].*spike\[3, 4\].*dead\[9, 0\])"));

    const LayerGrid grid = makeLayerGrid(*model, report.findings, WeightMeasure::ColumnSpread);
    EXPECT_THAT(grid.layers, testing::ElementsAre("l.0", "l.2", "l.10", ""));
    EXPECT_THAT(grid.kinds, testing::ElementsAre("dead", "fine", "spike", "huge"));
    EXPECT_NEAR(grid.cells.at(2 * grid.layers.size() + 2).measurement.value, 40, 15);
}

TEST(Health, IsOnTheCommandLine) {
    const std::string file = dataPath("gguf/llama_q8_0.gguf");
    EXPECT_THAT(runNetlens({"info", file, "--stats", "--json"}).out,
                testing::AllOf(testing::HasSubstr("\"int4_channel_error\": 0."), testing::HasSubstr("\"problems\": []"),
                               testing::HasSubstr("\"bits_per_weight\": 8.5")));
    EXPECT_THAT(runNetlens({"info", file, "--map", "int4_error"}).out, testing::HasSubstr("██"));
    EXPECT_EQ(runNetlens({"info", file, "--map", "beauty"}).status, 2);
}

TEST(Health, AChannelIsAnOutputOfTheLayerThatReadsTheMatrix) {
    std::string text = "ir_version: 10 opset_import { version: 17 } graph { input { name: 'x' } ";
    for (const char* name : {"a", "b", "c"})
        text +=
            fmt::format("initializer {{ name: '{}' data_type: 1 dims: [2, 3] float_data: [1, 1, 9, 1, 1, 9] }} ", name);
    const auto model = loadBytes(text + R"(node { input: ['x', 'a'] output: 'p' op_type: 'MatMul' }
        node { input: ['x', 'b'] output: 'q' op_type: 'Gemm' }
        node { input: ['x', 'c'] output: 'r' op_type: 'Gemm' attribute { name: 'transB' i: 1 type: INT } } })");
    Progress progress;
    std::vector<double> spreads;
    for (const TensorFindings& each : surveyTensors(*model, progress))
        spreads.push_back(each.health.value_or(Health()).matrix.value_or(Health::Matrix()).rows.spread);
    EXPECT_THAT(spreads, testing::ElementsAre(9, 9, 1));
}

TEST(Health, OfAMatrixWithItsOutputsLastIsThatOfItsTranspose) {
    for (const auto& [inputs, outputs] : {std::pair(19, 33), {130, 4101}}) {
        std::vector<float> weights = normalWeights(inputs * outputs);
        for (std::size_t at = 3; at < weights.size(); at += outputs) weights[at] = 0, weights[at + 1] *= 40;
        Tensor tensor = makeTensor("float32", weights, {inputs, outputs});
        Progress progress;
        const Health::Matrix found = computeHealth(tensor, computeStatistics(tensor, progress), progress, true)
                                         .value_or(Health())
                                         .matrix.value_or(Health::Matrix());
        tensor.shape = {outputs, inputs};
        tensor.strides = {1, outputs};
        const Health::Matrix wanted = healthOf(tensor).matrix.value_or(Health::Matrix());
        EXPECT_GT(found.rows.spread, 20);
        EXPECT_EQ(found.rows.spread, wanted.rows.spread);
        EXPECT_EQ(found.rows.dead.first, 3U);
        EXPECT_NEAR(found.perRow.int8, wanted.perRow.int8, 1e-6);
        EXPECT_NEAR(found.perRow.int4, wanted.perRow.int4, 1e-6);
    }
}

TEST(Health, HasNoRoundingErrorsWhereSinglePrecisionCannotTellThem) {
    for (const double size : {1e300, 1e-37}) {
        const Tensor tensor = makeTensor<double>("float64", {size, size / 3, size / 5, size / 7}, {2, 2});
        const TensorFindings findings{.health = healthOf(tensor)};
        EXPECT_FALSE(measurementOf(WeightMeasure::Int8Error, tensor, findings));
        EXPECT_FALSE(measurementOf(WeightMeasure::RowSpread, tensor, findings));
        EXPECT_EQ(measurementOf(WeightMeasure::BeyondFloat16, tensor, findings).value_or(Measurement{-1}).value,
                  size > 1 ? 4 : 0);
    }
}

} // namespace
} // namespace netlens::test
