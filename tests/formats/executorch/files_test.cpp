#include "formats/pytorch/pytree/structure.h"
#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/formats/executorch/checks.h"
#include "tests/formats/executorch/writer.h"

#include <fstream>

namespace netlens::executorch {
namespace {

using test::readFile;
using test::refusalOf;

std::string firstFilter(const Model& model) {
    return weightOf(model, firstNodeWithOp(model, "aten::convolution"), 1).data.readAll();
}

TEST(ExecuTorchFiles, FindsInlineAndSegmentConstants) {
    for (const char* file : {"et021_cnn_inline_constants.pte", "et021_cnn_constant_segment.pte"}) {
        const auto model = sample(file);
        // The running variance, which the generator draws from 0.5 to 1.5.
        const Tensor& variance =
            weightOf(*model, firstNodeWithOp(*model, "aten::_native_batch_norm_legit_no_training"), 4);
        ASSERT_EQ(variance.data.size(), 32);
        for (int offset = 0; offset < 32; offset += 4) EXPECT_NEAR(variance.data.number<float>(offset), 1, 0.5);
    }
}

TEST(ExecuTorchFiles, PutsTheMainMethodFirstAndConstantOnesLast) {
    const auto model = sample("et110_multi_method.pte");
    ASSERT_EQ(model->roots.size(), 9);
    EXPECT_EQ(model->graphs[model->roots[0]].name, "forward");
    EXPECT_EQ(model->graphs[model->roots[3]].name, "get_max_seq_len");
    EXPECT_EQ(propertyText(*model, "get_max_seq_len"), "128");
    EXPECT_EQ(propertyText(*model, "get_eos_ids"), "[2, 7]");
    EXPECT_EQ(propertyText(*model, "get_table"), "int32[2,3]");
    EXPECT_EQ(propertyText(*model, "encode"), "{Arena 1: 992 B}");
    // Four linear layers, which the methods share, and the table.
    EXPECT_EQ(model->tensors.size(), 9);
}

TEST(ExecuTorchFiles, ReadsABundleAndItsTestCases) {
    const auto model = sample("et110_bundled.bpte");
    EXPECT_EQ(model->format, "executorch");
    EXPECT_EQ(nodesWithOp(*model, "aten::addmm").size(), 3);
    const Tensor& expected = test::tensorNamed(*model, "forward.case_1.output_0");
    EXPECT_EQ(expected.role, Tensor::Role::Example);
    EXPECT_EQ(describeType(expected), "float32[2,4]");
    EXPECT_EQ(expected.data.size(), 32);
}

TEST(ExecuTorchFiles, TakesExternalWeightsFromTheFileOfTheSameName) {
    for (const std::string stem : {"et060_external_weights", "et141_external_weights"}) {
        const auto data = sample(stem + ".ptd");
        EXPECT_EQ(data->format, "executorch-data");
        const Tensor& stored = test::tensorNamed(*data, "stem.weight");
        EXPECT_EQ(describeType(stored), "float32[8,3,3,3]");
        const auto program = sample(stem + ".pte");
        EXPECT_EQ(firstFilter(*program), stored.data.readAll());
        EXPECT_THAT(program->warnings, IsEmpty());
    }
}

TEST(ExecuTorchFiles, MatchesOtherDataFilesByKeyAndSaysWhatIsMissing) {
    const test::TemporaryFolder folder;
    const std::string path = folder.write("model.pte", readFile(samplePath("et141_external_weights.pte")));
    const auto alone = test::loadFile(path);
    EXPECT_TRUE(test::tensorNamed(*alone, "stem.weight").data.missing());
    EXPECT_THAT(alone->warnings, ElementsAre(HasSubstr("fc.weight")));

    folder.write("broken.ptd", "no data");
    folder.write("Gewichte ü.PTD", readFile(samplePath("et141_external_weights.ptd")));
    const auto supplied = test::loadFile(path);
    EXPECT_EQ(firstFilter(*supplied), firstFilter(*sample("et141_external_weights.pte")));
    EXPECT_THAT(supplied->warnings, IsEmpty());

    folder.write("other.ptd", readFile(samplePath("et060_external_weights.ptd")));
    EXPECT_THAT(test::loadFile(path)->warnings, IsEmpty()) << "its weights are the same";
}

TEST(ExecuTorchFiles, ADelegateTakesExternalWeightsToo) {
    const auto model = sample("et141_xnnpack_external.pte");
    EXPECT_EQ(weightOf(*model, firstNodeWithOp(*model, "XNNFullyConnected"), 1).data.size(), 8 * 16 * 4);
    EXPECT_THAT(loadBytes(readFile(samplePath("et141_xnnpack_external.pte")))->warnings,
                ElementsAre(HasSubstr("(6 in all)")));
}

TEST(ExecuTorchFiles, ReadsAFileOverFourGiB) {
    constexpr std::uint64_t kFar = std::uint64_t{5} << 30U;
    Writer out;
    out.constantSegment(kFar + 16, {0, kFar});
    out.unary("aten::relu", out.tensor({.data = 1}), 1);
    const int result = out.planned();
    const test::TemporaryFolder folder;
    const std::string path = folder.write("large.pte", out.finish({}, {result}));
    std::fstream(path, std::ios::in | std::ios::out | std::ios::binary).seekp(Writer::kSegmentBase + kFar)
        << "sixteen bytes...";
    EXPECT_EQ(test::loadFile(path)->tensors.at(0).data.readAll(), "sixteen bytes...");
}

TEST(ExecuTorchFiles, OpeningReadsNoInlineWeights) {
    constexpr std::int32_t kCount = 1 << 20;
    const std::string weights(kCount * sizeof(float), 'w');
    Writer out;
    const int weight = out.tensor({.sizes = {kCount}, .data = out.inlineConstant(weights)});
    out.delegate("Vendor", weights, {weight, out.planned()});
    const auto [model, bytesRead] = test::loadWatched(out.finish({}, {1}));
    EXPECT_LT(bytesRead, weights.size() / 16);
    EXPECT_TRUE(model->tensors.at(0).data.readAll() == weights);
}

TEST(ExecuTorchFiles, DescribesStructureInBothNotations) {
    const auto described = [](std::string_view spec) {
        ModelBuilder builder;
        pytree::addStructures(builder.addGraph("g"), {}, spec, builder);
        return attributeText(builder.model(), builder.graph(0).attributes, "Output structure");
    };
    EXPECT_EQ(described("T2#1#1(T1#1($),D1#1('T(k':L1#1($)))"), "((output_0,), {T(k: [output_1]})");
    EXPECT_EQ(described(
                  R"([1, {"type": "x.Output", "context": "[\"logits\", \"past\"]", "children_spec": [{"type": null},
                                   {"type": "builtins.list", "context": "null", "children_spec": [{"type": null}]}]}])"),
              "Output(logits: output_0, past: [output_1])");
    EXPECT_EQ(described("[broken"), "[broken");
}

TEST(ExecuTorchFiles, RefusesWhatIsDamaged) {
    for (const char* file : {"et021_cnn_inline_constants.pte", "et021_cnn_constant_segment.pte", "et110_bundled.bpte",
                             "et141_external_weights.ptd"}) {
        const std::string whole = readFile(samplePath(file));
        for (const std::size_t size : {std::size_t{8}, std::size_t{20}, whole.size() / 2, whole.size() - 200}) {
            EXPECT_THAT(refusalOf(whole.substr(0, size)), HasSubstr("truncated")) << file << size;
        }
    }
    EXPECT_THAT(refusalOf(readFile(samplePath("et141_cond.pte")).replace(4, 4, "ET13")), HasSubstr("ET13"));

    Writer out;
    out.unary("aten::relu", out.planned(), 7);
    EXPECT_THAT(refusalOf(out.finish({}, {})), HasSubstr("item 7 of a list of 1"));
}

TEST(ExecuTorchFiles, RefusesOneLongListUsedEverywhere) {
    Writer out;
    const int x = out.planned();
    const int list = out.list(Writer::Slots(20000, x));
    for (int step = 0; step < 2000; ++step) out.kernel("aten::cat", "out", {list, x});
    EXPECT_THAT(refusalOf(out.finish({x}, {x})), HasSubstr("repeats"));
}

} // namespace
} // namespace netlens::executorch
