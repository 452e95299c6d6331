#include "app/formats.h"
#include "core/analysis/runs/divergence.h"
#include "core/analysis/runs/recorded_figures.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"
#include "tests/support/arrays.h"
#include "tests/support/files.h"
#include "tests/support/graphs.h"
#include "tests/support/queries.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace netlens::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Recorded : public testing::Test {
protected:
    std::shared_ptr<const Recording> readPath(const std::string& path) {
        return std::make_shared<Recording>(readRecording(path, *model, allFormats(), progress));
    }
    std::shared_ptr<const Recording> read(const std::string& content) {
        return readPath(folder.write(std::to_string(m_files++), content));
    }
    /// "value=name" for each value that has a tensor.
    [[nodiscard]] std::string placesOf(const Recording& recording) const {
        std::string text;
        for (ValueId value = 0; value < model->values.size(); ++value) {
            if (recording.tensors[value] == kNone) continue;
            text += fmt::format("{}={} ", std::string(model->values[value].name),
                                std::string(recording.arrays->tensors[recording.tensors[value]].name));
        }
        return text;
    }
    std::string placesOf(const std::vector<std::string>& names, std::size_t size = 2, const char* shape = "") {
        ArchiveFiles arrays;
        for (const std::string& name : names) arrays.emplace_back(name, npyOf(std::vector<float>(size), shape));
        return placesOf(*read(npzOf(arrays)));
    }
    Divergence compareFiles(const std::string& a, const std::string& b) {
        return compareRuns({model, model}, {read(a), read(b)}, nullptr, progress);
    }
    std::string firstOf(const std::string& a, const std::string& b, std::optional<double> tolerance = {}) {
        const Divergence runs = compareFiles(a, b);
        const std::optional<std::size_t> first = runs.first(tolerance);
        return first ? std::string(runs.nameOf(*first, 0)) : "none";
    }
    ArrayError errorOf(const std::vector<float>& a, const std::vector<float>& b) {
        return measureError(makeTensor("float32", a), makeTensor("float32", b), progress);
    }

    std::shared_ptr<const Model> model = loadBytes(threeNodeModel());
    TemporaryFolder folder;
    Progress progress;

private:
    int m_files = 0;
};

TEST_F(Recorded, NamesLeadToValuesNodesAndModules) {
    EXPECT_EQ(placesOf({"x", "/first/Add", "second", "last.0"}), "x=x a=/first/Add b=second y=last.0 ");
    EXPECT_EQ(placesOf({"_first_Add", "second/Relu", "/last/Tanh:0"}), "a=_first_Add b=second/Relu y=/last/Tanh:0 ");
    EXPECT_EQ(placesOf({"run.a", "run.b"}), "a=run.a b=run.b ");

    const auto some = read(npzOf({{"a", npyOf({1, 2})}, {"gone", npyOf({1})}}));
    EXPECT_EQ(std::tuple(some->matched, some->names, some->firstUnmatched), std::tuple(1U, 2U, "gone"));
    EXPECT_THAT([&] { read(npzOf({{"gone", npyOf({1})}})); }, ThrowsMessage<Error>(HasSubstr("“gone”")));
    EXPECT_THAT([&] { read(threeNodeModel()); }, ThrowsMessage<Error>(HasSubstr("not a recording")));
}

TEST_F(Recorded, AModuleIsNotTakenForTheNodeOfItsNameAndItsCallsAreToldApart) {
    GraphMaker maker;
    ValueId value = maker.node("linear", {maker.input()}, "linear_1");
    value = maker.node("linear", {value}, "head");
    for (int call = 0; call < 2; ++call) {
        value = maker.node("relu", {value});
        maker.builder().node(maker.lastNode()).scope = maker.builder().addScope({.name = "act", .path = "act"});
    }
    maker.output(value);
    model = maker.finish();
    EXPECT_EQ(placesOf({"linear_1", "head", "act"}, 64, "1, 64"), "linear_0=linear_1 linear_1=head ");
    EXPECT_EQ(placesOf({"act", "act@1", "act@2"}, 128, "2, 64"), "relu_2=act relu_3=act@1 ");
    EXPECT_EQ(placesOf({"linear_0", "linear_1"}, 64, "1, 64"), "linear_0=linear_0 linear_1=linear_1 ");
    EXPECT_THROW(placesOf({"head"}, 8, "1, 8"), Error);
}

TEST_F(Recorded, AModuleWithTwoResultsThatFitGetsNothing) {
    GraphMaker maker;
    const ValueId input = maker.input();
    const ValueId cosine = maker.node("cos", {input}, "rotary");
    maker.output(maker.node("add", {cosine, maker.node("sin", {input}, "rotary")}, "head"));
    model = maker.finish();
    EXPECT_EQ(placesOf({"rotary", "head"}, 64, "1, 64"), "add_2=head ");
}

TEST_F(Recorded, AConvolutionIsNotGivenItsResultFromBeforeABatchNormWasFoldedIntoIt) {
    model = loadBytes("ir_version: 10 opset_import { version: 17 } graph { input { name: 'x' } input { name: 'w' } "
                      "node { name: '/stem/conv/Conv' op_type: 'Conv' input: 'x' input: 'w' output: 'a' } "
                      "node { name: '/stem/act/Relu' op_type: 'Relu' input: 'a' output: 'y' } output { name: 'y' } }");
    EXPECT_EQ(placesOf({"stem.conv", "stem.norm", "stem.act"}), "y=stem.act ");
    EXPECT_EQ(placesOf({"stem.conv", "stem.act", "head.dropout"}), "a=stem.conv y=stem.act ");
}

TEST_F(Recorded, AFolderNamesEachTensorAfterItsFile) {
    folder.write("run/a.npy", npyOf({1, 2}));
    folder.write("run/second/Relu.NPY", npyOf({1, 2}));
    folder.write("run/rest.npz", npzOf({{"x", npyOf({1, 2})}, {"y", npyOf({1, 2})}}));
    folder.write("run/.hidden/b.npy", npyOf({1, 2}));
    folder.write("run/cut.npy", npyOf({1}, "2"));
    const auto recording = readPath(folder.path("run/"));
    EXPECT_EQ(placesOf(*recording), "x=x a=a b=second/Relu y=y ");
    EXPECT_THAT(recording->arrays->warnings, testing::ElementsAre(HasSubstr("cut.npy")));
}

TEST_F(Recorded, MasksAndNansThatAgreeAreNoError) {
    constexpr float kLowest = std::numeric_limits<float>::lowest();
    const ArrayError masked =
        errorOf({-INFINITY, kLowest, -INFINITY, NAN, INFINITY, 4}, {-INFINITY, kLowest, kLowest, NAN, INFINITY, 5});
    EXPECT_EQ(masked.relative, 0.25);
    EXPECT_EQ(masked.largest, 1);
    for (const float odd : {NAN, INFINITY, -INFINITY}) EXPECT_EQ(errorOf({1, 0}, {1, odd}).relative, HUGE_VAL);
    EXPECT_EQ(errorOf({0, 0}, {0, 3}).relative, 1);
}

TEST_F(Recorded, TensorsAreReadInSmallPieces) {
    std::size_t largestRead = 0;
    const Tensor zeros = computedTensor(dtypeNamed("float32"), {1 << 19}, [&](std::uint64_t, std::span<char> out) {
        largestRead = std::max(largestRead, out.size());
        std::ranges::fill(out, 0);
    });
    EXPECT_EQ(measureError(zeros, zeros, progress).relative, 0);
    EXPECT_THAT(largestRead, testing::AllOf(testing::Gt(0U), testing::Le(1U << 17U)));
}

TEST_F(Recorded, TheToleranceFollowsTheTypesUnlessItIsSet) {
    const std::string good = threeNodeRun(4, 1);
    EXPECT_EQ(firstOf(good, threeNodeRun(4.00001F, 1)), "none");
    EXPECT_EQ(firstOf(good, threeNodeRun(4.00001F, 1), 0), "/second/Relu");
    EXPECT_EQ(firstOf(good, threeNodeRun(4.01F, 2)), "/second/Relu");
    EXPECT_EQ(firstOf(good, threeNodeRun(4.01F, 2), 0.1), "/last/Tanh");
    EXPECT_EQ(firstOf(threeNodeRun(1e-9F, 1), threeNodeRun(3e-9F, 1)), "none");

    // What is computed from halves is no more exact than they are.
    const std::string halves = npyOf<std::uint16_t>("<f2", {0xBC00, 0x4400});
    EXPECT_EQ(firstOf(good, npzOf({{"a", halves}, {"b", npyOf({0, 4.01F})}})), "none");
    const auto indices = [](std::int64_t last) {
        return npzOf({{"y", npyOf<std::int64_t>("<i8", {1'000'000, last})}});
    };
    EXPECT_EQ(firstOf(indices(1), indices(2)), "/last/Tanh");
}

TEST_F(Recorded, AFaultAmongNumbersThatAreAllTinyDiverges) {
    const auto run = [](float first, float second) {
        return npzOf({{"a", npyOf({0, first})}, {"b", npyOf({0, second})}, {"y", npyOf({0, second})}});
    };
    EXPECT_EQ(firstOf(run(1e-9F, 1e-9F), run(1e-9F, 3e-9F)), "/second/Relu");
    // What has cancelled does not, and nor does what is computed from that.
    EXPECT_EQ(firstOf(run(1, 1e-9F), run(1, 3e-9F)), "none");
}

TEST_F(Recorded, OtherShapesAndOtherInputsDivergeAndWeightsDoNot) {
    const std::string good = threeNodeRun(4, 1);
    EXPECT_EQ(firstOf(good, npzOf({{"b", npyOf({0, 4}, "2, 1")}})), "/second/Relu");
    EXPECT_EQ(firstOf(good, npzOf({{"x", npyOf({7, 7})}, {"y", npyOf({7, 7})}})), "x");
    const auto withWeight = [](float weight) { return npzOf({{"w", npyOf({1, weight})}, {"a", npyOf({1, weight})}}); };
    EXPECT_EQ(firstOf(withWeight(1), withWeight(2)), "/first/Add");
    EXPECT_THAT(
        [&] {
            compareFiles(good, npzOf({{"x", npyOf({-2, 2})}}));
        },
        ThrowsMessage<Error>(HasSubstr("both runs")));
}

TEST_F(Recorded, GrowthIsMeasuredFromTheNearestComparedValue) {
    const Divergence runs = compareFiles(npzOf({{"a", npyOf({0, 4})}, {"y", npyOf({0, 1})}}),
                                         npzOf({{"a", npyOf({0, 5})}, {"y", npyOf({0, 2})}}));
    ASSERT_THAT(runs.largestGrowth(5), testing::ElementsAre(1, 0));
    EXPECT_EQ(runs.values[1].inherited, 0.25);
    EXPECT_EQ(runs.values[1].growth(), 0.75);
}

TEST_F(Recorded, TheFirstDivergenceIsWhereAnErrorWasPlanted) {
    model = residualModel(3, true);
    std::minstd_rand random(1);
    for (int round = 0; round < 6; ++round) {
        const NodeId planted = random() % model->nodes.size();
        std::vector<bool> spoiled(model->values.size());
        std::array<ArchiveFiles, 2> runs;
        for (const Node& node : model->nodes) {
            const ValueId result = node.outputs[0].values[0];
            spoiled[result] =
                &node == &model->nodes[planted] ||
                std::ranges::any_of(node.inputs[0].values, [&](ValueId read) { return bool(spoiled[read]); });
            runs[0].emplace_back(node.name, npyOf({1, 2}));
            runs[1].emplace_back(node.name, npyOf({1, spoiled[result] ? 3.0F : 2.0F}));
        }
        EXPECT_EQ(firstOf(npzOf(runs[0]), npzOf(runs[1])), model->nodes[planted].name);
    }
}

TEST_F(Recorded, FiguresFindTheRangeTheZerosAndTheFirstNan) {
    const auto recording =
        read(npzOf({{"y", npyOf({NAN, 1})}, {"b", npyOf({NAN, 0})}, {"a", npyOf({-3e38F, -5, 2, 0})}}));
    const RecordedFigures figures = surveyRecording(*model, *recording, progress);
    EXPECT_EQ(figures.firstNan, valueNamed(*model, "b"));
    EXPECT_EQ(figures.values.at(0).sparsity, 0.25);
    EXPECT_EQ(figures.values.at(0).magnitude, 2);
    EXPECT_EQ(figures.values.at(2).magnitude, 1);
}

TEST_F(Recorded, ADifferenceIsExactAndFollowsTheStrides) {
    Tensor transposed = makeTensor<float>("float32", {1, 3, 2, -INFINITY}, {2, 2});
    transposed.strides = {1, 2};
    const Tensor difference = differenceOf(transposed, makeTensor<float>("float32", {1, 4, 2, -INFINITY}, {2, 2}));
    EXPECT_THAT(ElementReader(difference).numbers(0, 4), testing::ElementsAre(0, 2, -1, 0));
    const Tensor large =
        differenceOf(makeTensor<std::int32_t>("int32", {0}), makeTensor<std::int32_t>("int32", {INT32_MAX}));
    EXPECT_EQ(ElementReader(large).numbers(0, 1).front(), INT32_MAX);
}

} // namespace
} // namespace netlens::test
