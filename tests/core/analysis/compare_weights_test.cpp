#include "core/analysis/compare/wording.h"
#include "core/analysis/tensor/views.h"
#include "core/report/comparison_report.h"
#include "formats/common/modules/module_tree.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>

namespace netlens::compare {
namespace {

template <typename Element = float>
Tensor weight(Str name, const std::vector<Element>& elements, Str dtype = "float32") {
    return test::withName(name, test::makeTensor(dtype, elements));
}

std::shared_ptr<const Model> checkpointOf(const std::vector<Tensor>& tensors) {
    ModelBuilder builder;
    modules::ModuleTree tree(builder);
    for (const Tensor& tensor : tensors) tree.addTensor(builder.addTensor(tensor));
    std::move(tree).finish();
    return std::move(builder).finish();
}

Comparison ofWeights(const std::vector<Tensor>& a, const std::vector<Tensor>& b) {
    return test::compared(checkpointOf(a), checkpointOf(b));
}

Comparison ofFiles(std::string_view a, std::string_view b) {
    return test::compared(test::loadData(a), test::loadData(b));
}

WeightFigures figuresOf(const Tensor& a, const Tensor& b) {
    return ofWeights({a}, {b}).differences.at(0).figures.value();
}

TEST(CompareWeights, MeasuresTheDistance) {
    const WeightFigures figures = figuresOf(weight("w", {3, 4, 0}), weight("w", {3, 0, 4}));
    EXPECT_EQ(figures.differing, 2);
    EXPECT_DOUBLE_EQ(figures.largest, 4);
    EXPECT_DOUBLE_EQ(figures.relativeNorm, std::sqrt(32.0) / 5);
    EXPECT_DOUBLE_EQ(figures.cosine, 9.0 / 25);
}

TEST(CompareWeights, WhatIsNotFiniteEqualsOnlyItself) {
    EXPECT_EQ(ofWeights({weight("w", {NAN, INFINITY, 0})}, {weight("w", {-NAN, INFINITY, -0.0F})}).identicalWeights, 1);
    const WeightFigures figures = figuresOf(weight("w", {1, 2}), weight("w", {NAN, 2}));
    EXPECT_EQ(figures.largest, HUGE_VAL);
    EXPECT_EQ(figures.relativeNorm, 0);
}

TEST(CompareWeights, ComparesNumbersNotStorage) {
    Tensor rows = weight("w", {1, 2, 3, 4, 5, 6});
    Tensor columns = weight("w", {1, 4, 2, 5, 3, 6});
    rows.shape = columns.shape = {2, 3};
    columns.strides = {1, 2};
    EXPECT_EQ(ofWeights({rows}, {columns}).identicalWeights, 1);

    Tensor quantized = weight<std::int8_t>("w", {3, 5}, "qint8");
    quantized.quantization = Quantization{.scale = 0.5, .zeroPoint = 1};
    EXPECT_DOUBLE_EQ(figuresOf(weight("w", {1, 2.25}), quantized).largest, 0.25);
    Tensor rescaled = quantized;
    rescaled.quantization->scale = 1;
    EXPECT_DOUBLE_EQ(figuresOf(quantized, rescaled).relativeNorm, 1);

    EXPECT_THAT(test::differenceLines(ofWeights({weight("w", {1, 2})}, {weight<double>("w", {1, 2}, "float64")})),
                testing::ElementsAre("~ w | dtype: float32 → float64"));
}

TEST(CompareWeights, MissesNoDifferenceThatDoublesCannotShow) {
    using Pairs = std::array<float, 2>;
    constexpr std::int64_t kLarge = std::int64_t{1} << 60U;
    const Comparison comparison =
        ofWeights({weight<std::int64_t>("seed", {kLarge}, "int64"), weight<char>("blob", {'a'}, "mystery"),
                   weight<Pairs>("phase", {{0, 1}}, "complex64"), weight("gone", {1})},
                  {weight<std::int64_t>("seed", {kLarge + 1}, "int64"),
                   weight<char>("blob", {'b'}, "mystery"),
                   weight<Pairs>("phase", {{0, -1}}, "complex64"),
                   {"gone", dtypeNamed("float32"), {1}}});
    EXPECT_THAT(
        test::differenceLines(comparison),
        testing::ElementsAre("~ seed | values", "~ blob | values", "~ phase | values", "~ gone | values: – → missing"));
}

TEST(CompareWeights, ValuesThatNeitherFileHoldsAreNotCalledIdentical) {
    const Tensor meta{"w", dtypeNamed("float32"), {8}};
    const Comparison comparison = ofWeights({meta}, {meta});
    EXPECT_EQ(comparison.identicalWeights, 0);
    EXPECT_THAT(summarize(comparison), testing::HasSubstr("could not be compared: 1."));
    EXPECT_FALSE(comparison.same());
}

TEST(CompareWeights, AWeightWhosePartsAreMissingCountsAsUnread) {
    const Tensor part{.dtype = dtypeNamed("float32"), .shape = {1}, .role = Tensor::Role::Part};
    Tensor quantized = weight<std::int8_t>("q", {3}, "qint8");
    quantized.quantization = Quantization{.scales = 0};
    const Tensor sparse{
        .name = "s", .dtype = part.dtype, .shape = {8}, .sparse = SparseParts{.values = 0, .indices = 0}};
    const std::shared_ptr<const Model> model = test::modelOf({part, quantized, sparse});
    EXPECT_EQ(test::compared(model, model).unreadWeights, 2);
}

TEST(CompareWeights, EqualBytesThatAreNoNumbersCountOnlyIfTheyAreLaidOutAlike) {
    Tensor first = weight<char>("w", {'a', 'b'}, "mystery");
    first.shape = {1};
    Tensor second = first;
    EXPECT_TRUE(ofWeights({first}, {second}).same());
    second.offset = 1;
    EXPECT_FALSE(ofWeights({first}, {second}).same());
}

TEST(CompareWeights, StringsAreCompared) {
    const auto strings = [](Str text) {
        return Tensor{.name = "w", .dtype = dtypeNamed("string"), .attributes = {{"Value", DatumList{text}}}};
    };
    EXPECT_TRUE(ofWeights({strings("cat")}, {strings("cat")}).same());
    EXPECT_THAT(test::differenceLines(ofWeights({strings("cat")}, {strings("dog")})),
                testing::ElementsAre(R"(~ w | Value: ["cat"] → ["dog"])"));
}

TEST(CompareWeights, FilesWithNothingInCommonAreNotTheSame) {
    test::GraphMaker maker;
    maker.builder().setFormat("graph", "A graph");
    maker.output(maker.node("relu", {maker.input()}));
    EXPECT_FALSE(test::compared(maker.finish(), checkpointOf({})).same());
}

TEST(CompareWeights, StreamsInSmallPiecesAndCanBeStopped) {
    constexpr std::uint64_t kCount = 3'000'000;
    Progress progress;
    std::atomic<std::size_t> largestRead = 0;
    bool stop = false;
    const auto large = [&](char last) {
        Tensor tensor =
            computedTensor(dtypeNamed("int8"), {kCount}, [&, last](std::uint64_t first, std::span<char> out) {
                largestRead = std::max(largestRead.load(), out.size());
                std::memset(out.data(), 1, out.size());
                if (first + out.size() == kCount) out.back() = last;
                if (stop && first > kCount / 2) progress.cancel();
            });
        tensor.name = "w";
        return checkpointOf({tensor});
    };
    EXPECT_EQ(compareModels(large(1), large(4), progress).differences.at(0).figures.value().largest, 3);
    EXPECT_LT(largestRead, kCount / 10);
    EXPECT_EQ(progress.fraction(), 1);
    stop = true;
    EXPECT_THROW(static_cast<void>(compareModels(large(1), large(1), progress)), Cancelled);
}

TEST(CompareWeights, PairsThroughACommonPrefix) {
    const Comparison comparison =
        ofWeights({weight("fc.weight", {1}), weight("fc.bias", {2}), weight("old.bias", {3})},
                  {weight("module.fc.weight", {1}), weight("module.fc.bias", {4}), weight("module.new.weight", {5})});
    EXPECT_THAT(comparison.prefixes, testing::ElementsAre("", "module."));
    EXPECT_THAT(test::differenceLines(comparison),
                testing::ElementsAre("− old.bias | float32[1]", "+ module.new.weight | float32[1]",
                                     "~ module.fc.bias | values"));
}

TEST(CompareWeights, WithoutAGraphNamesCount) {
    EXPECT_THAT(
        test::differenceLines(ofWeights({weight("a", {1}), weight("b", {2})}, {weight("a", {2}), weight("b", {1})})),
        testing::ElementsAre("~ a | values", "~ b | values"));
    EXPECT_THAT(test::differenceLines(ofWeights({weight("norm.gamma", {7})}, {weight("norm.weight", {7})})),
                testing::ElementsAre("~ norm.weight | name: norm.gamma → norm.weight"));
}

TEST(CompareWeights, ACheckpointEqualsItsExport) {
    const auto exported = test::loadData("export/cnn_torch2.14.pt2");
    const Comparison comparison = test::compared(checkpointOf(exported->tensors), exported);
    EXPECT_FALSE(comparison.structureCompared);
    EXPECT_THAT(test::differenceLines(comparison), testing::IsEmpty());
    EXPECT_EQ(comparison.identicalWeights, 10);
}

TEST(CompareWeights, FindsTheModelInATrainingCheckpoint) {
    const Comparison comparison = ofFiles("checkpoint/training_torch2.14.ckpt", "export/cnn_torch2.14.pt2");
    EXPECT_THAT(comparison.prefixes, testing::ElementsAre("model.", ""));
    EXPECT_EQ(tallyWeights(comparison).changed, 10);
    EXPECT_EQ(tallyWeights(comparison).added, 0);
}

TEST(CompareWeights, TwoExportsOfOneClassDifferInOneFlagAndTheirRandomWeights) {
    const Comparison comparison = ofFiles("export/cnn_torch2.6.pt2", "export/cnn_torch2.14.pt2");
    const std::vector<std::string> lines = test::differenceLines(comparison);
    ASSERT_EQ(lines.size(), 10);
    EXPECT_EQ(lines.front(), "~ batch_norm | cudnn_enabled: True → False");
    EXPECT_THAT(std::vector(lines.begin() + 1, lines.end()), testing::Each(testing::EndsWith("| values")));
    EXPECT_EQ(comparison.identicalWeights, 1);
}

TEST(CompareWeights, NamesThePartOfALongSettingThatDiffers) {
    const auto original = test::loadData("checkpoint/training_torch2.14.ckpt");
    auto edited = std::make_shared<Model>(*original);
    Attributes& optimizer = std::ranges::find(edited->nodes.edit(), "optimizer", &Node::name)->attributes;
    Datum& groups = std::ranges::find(optimizer, "param_groups", &Attribute::name)->value;
    std::get<Attributes>(std::get<DatumList>(groups).front()).front().value = 0.5;
    EXPECT_THAT(test::differenceLines(test::compared(original, edited)),
                testing::ElementsAre("~ optimizer | param_groups[0].lr: 0.001 → 0.5"));
}

TEST(CompareReport, WritesStrictJsonAndPrintableText) {
    const Comparison comparison = ofWeights({weight("w\x1b", {0, 0}), weight("v", {1})}, {weight("w\x1b", {0, 2})});
    std::string text;
    writeJson(comparison, [&](std::string_view piece) { text += piece; });
    const nlohmann::json json = nlohmann::json::parse(text);
    EXPECT_EQ(json["same"], false);
    EXPECT_EQ(json["weights"]["removed"], 1);
    EXPECT_EQ(json["differences"][0]["items"][0]["b"], nullptr);
    EXPECT_EQ(json["differences"][1]["name"], "w\x1b");
    EXPECT_EQ(json["differences"][1]["max_abs_difference"], 2);
    EXPECT_EQ(json["differences"][1]["relative_norm"], "inf");
    EXPECT_THAT(summarize(comparison), testing::HasSubstr("w\\x1"));
}

TEST(CompareWeights, ANanThatAppearsComesFirstAndIsCalledSo) {
    const Comparison comparison =
        ofWeights({weight("far", {1, 1}), weight("infinite", {1, 1}), weight("lost", {1, 1})},
                  {weight("far", {900, 1}), weight("infinite", {HUGE_VALF, 1}), weight("lost", {NAN, 1})});
    EXPECT_THAT(summarize(comparison), testing::ContainsRegex("lost +values +NaN.*infinite +values +inf.*far"));
    EXPECT_THAT(comparison.differences.back().figures->nans, testing::ElementsAre(0, 1));
}

TEST(CompareWeights, OnePrefixInPlaceOfAnotherIsARename) {
    EXPECT_THAT(test::differenceLines(ofWeights({weight("encoder.w", {1, 2})}, {weight("decoder.w", {1, 2})})),
                testing::ElementsAre("~ decoder.w | name: encoder.w → decoder.w"));
}

} // namespace
} // namespace netlens::compare
