#include "core/analysis/compare/wording.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

namespace netlens::compare {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> linesOfFiles(std::string_view a, std::string_view b) {
    return test::differenceLines(test::compared(test::loadData(a), test::loadData(b)));
}

Comparison ofAttributes(const std::function<Datum(ModelBuilder&, bool second)>& make) {
    const auto model = [&](bool second) {
        test::GraphMaker maker;
        maker.output(maker.node("relu", {maker.input()}));
        maker.builder().node(maker.lastNode()).attributes.push_back({"a", make(maker.builder(), second)});
        return maker.finish();
    };
    return test::compared(model(false), model(true));
}

TEST(CompareContent, FindsWhatThePanelsDoNotSetSideBySide) {
    EXPECT_THAT(linesOfFiles("checkpoint/order_a.pt", "checkpoint/order_b.pt"),
                ElementsAre("~ modules | order: act, fc → fc, act"));
    EXPECT_THAT(linesOfFiles("checkpoint/mode_a.pt", "checkpoint/mode_b.pt"), Contains(HasSubstr("training: ")));
    EXPECT_THAT(
        linesOfFiles("export/keys_a.pt2", "export/keys_b.pt2"),
        ElementsAre("~ model | Output structure: {mu: output_0, var: output_1} → {var: output_0, mu: output_1}"));
    EXPECT_THAT(linesOfFiles("onnx/softmax11.onnx", "onnx/softmax13.onnx"),
                ElementsAre(HasSubstr("operator: Softmax version 1 → Softmax version 13")));
    EXPECT_THAT(linesOfFiles("export/torchao_a.pt2", "export/torchao_b.pt2"), Contains("~ 0.weight.qdata | values"));
}

TEST(CompareContent, Float4IsTheSameInPairsOrSingly) {
    const std::shared_ptr<const Model> pairs = test::loadData("checkpoint/float4.pt");
    std::string singly = test::readData("safetensors/float4.safetensors");
    EXPECT_TRUE(test::isCalledSame(pairs, singly));
    singly.back() ^= 0x11;
    EXPECT_FALSE(test::isCalledSame(pairs, singly));
}

TEST(CompareContent, OpaqueBytesCountByTheirContent) {
    EXPECT_TRUE(ofAttributes([](ModelBuilder&, bool) { return OpaqueBytes(Bytes::owning("abc")); }).same());
    const auto differing = [](ModelBuilder&, bool second) {
        return OpaqueBytes(Bytes::owning(second ? "abc" : "abd"));
    };
    EXPECT_THAT(test::differenceLines(ofAttributes(differing)), ElementsAre("~ relu_0 | a differs"));
}

TEST(CompareContent, WhatIsOmittedCountsByItsHashOrLeavesTheQuestionOpen) {
    EXPECT_TRUE(ofAttributes([](ModelBuilder&, bool) { return Omitted{7}; }).same());
    const auto tail = [](ModelBuilder&, bool second) { return DatumList{true, Omitted{second ? 7U : 8U}}; };
    EXPECT_THAT(test::differenceLines(ofAttributes(tail)), ElementsAre("~ relu_0 | a[1:] differs"));
    const Comparison unknown = ofAttributes([](ModelBuilder&, bool) { return Omitted(); });
    EXPECT_TRUE(unknown.differences.empty() && !unknown.complete());
}

TEST(CompareContent, NoChangeHasTwoEqualSides) {
    const auto text = [](ModelBuilder& builder, bool second) {
        return builder.intern(std::string(500, 'x') + (second ? "b" : "a"));
    };
    EXPECT_THAT(test::differenceLines(ofAttributes(text)), ElementsAre(testing::MatchesRegex(".*: …x{20}a → …x{20}b")));
    const auto length = [](ModelBuilder&, bool second) { return DatumList(second ? 500 : 600, true); };
    EXPECT_THAT(test::differenceLines(ofAttributes(length)), ElementsAre("~ relu_0 | a: items: 600 → items: 500"));
    const auto kind = [](ModelBuilder&, bool second) { return second ? Datum(Str("1")) : Datum(std::int64_t{1}); };
    EXPECT_THAT(test::differenceLines(ofAttributes(kind)), ElementsAre("~ relu_0 | a differs"));
}

TEST(CompareContent, AnUnknownFieldMattersOnlyIfItDiffers) {
    const std::string plain = test::readData("onnx/lstm.onnx");
    const std::shared_ptr<const Model> model = test::loadBytes(plain + test::numberField(99, 1));
    EXPECT_TRUE(test::isCalledSame(model, plain + test::numberField(99, 1)));
    const Comparison comparison = test::compared(model, test::loadBytes(plain + test::numberField(99, 2)));
    EXPECT_FALSE(comparison.complete());
    EXPECT_THAT(describeTotals(comparison), Contains(HasSubstr("does not interpret: unknown fields.")));
}

/// Two operators on few values make many twins, and many nodes are dead ends. `orderSeed` decides only the order in
/// which the nodes are listed, and with it their names.
std::shared_ptr<const Model> graphOfTwins(std::uint32_t seed, std::uint32_t orderSeed) {
    std::mt19937 random(seed);
    struct Step {
        bool multiplies;
        std::array<std::size_t, 2> operands;
    };
    std::vector<Step> steps(5 + random() % 40);
    const std::size_t reach = 1 + random() % 8;
    for (std::size_t index = 1; index < steps.size(); ++index) {
        const auto operand = [&] { return random() % 3 == 0 ? random() % index : random() % std::min(index, reach); };
        steps[index] = {random() % 2 == 0, {operand(), operand()}};
    }
    test::GraphMaker maker;
    std::vector<ValueId> values(steps.size(), kNone);
    values[0] = maker.input();
    const std::function<ValueId(std::size_t)> valueOf = [&](std::size_t index) {
        const Step& step = steps[index];
        if (values[index] == kNone)
            values[index] =
                maker.node(step.multiplies ? "mul" : "sub", {valueOf(step.operands[0]), valueOf(step.operands[1])});
        return values[index];
    };
    std::vector<std::size_t> order(steps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(orderSeed));
    for (const std::size_t index : order) valueOf(index);
    maker.output(values.back());
    return maker.finish();
}

TEST(CompareContent, AGraphOfTwinsIsTheSameInAnyOrder) {
    EXPECT_TRUE(
        test::compared(test::loadData("onnx/reordered_a.onnx"), test::loadData("onnx/reordered_b.onnx")).same());
    for (std::uint32_t seed = 0; seed < 200; ++seed)
        EXPECT_TRUE(test::compared(graphOfTwins(seed, 1), graphOfTwins(seed, 2)).same()) << "seed " << seed;
}

} // namespace
} // namespace netlens::compare
