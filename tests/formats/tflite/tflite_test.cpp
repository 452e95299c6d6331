#include "core/analysis/shapes/interpreter.h"
#include "core/operations/names.h"
#include "formats/tflite/file.h"
#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/formats/tflite/writer.h"
#include "tests/support/archives.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"
#include "tests/support/simple_view.h"
#include "tests/support/weights.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace netlens::tflite {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

// Operators' codes, and the kinds of their options.
constexpr std::int32_t kAdd = 0;
constexpr std::int32_t kConv = 3;
constexpr std::int32_t kFullyConnected = 9;
constexpr std::int32_t kStridedSlice = 45;
constexpr std::int32_t kCallOnce = 129;
constexpr std::uint8_t kConvOptions = 1;
constexpr std::uint8_t kStridedSliceOptions = 32;
constexpr std::uint8_t kCallOnceOptions = 103;

TEST(Tflite, AnOpenBatchIsNamedAndCountsInTheFlops) {
    const auto model = loadData("tflite/cnn_float.tflite");
    EXPECT_EQ(typeText(*model, model->graphs[0].inputs[0]), "float32[batch,16,16,3]");
    EXPECT_EQ(costOf(*inferred(*model, {"serving_default_image:0=float32[2,16,16,3]"})).flops,
              2 * costOf(*loadData("tflite/cnn_int8.tflite")).flops);
    EXPECT_EQ(costOf(*loadData("tflite/cnn_int8.tflite")).flops, 107'896U);
    EXPECT_THAT(boxTitles(*simpleView(model)), testing::StartsWith("Conv+ReLU6 Conv"));
}

TEST(Tflite, AConvolutionHasCanonicalArguments) {
    Writer file;
    const auto x = file.tensor("x", {1, 9, 9, 4});
    const auto filter = file.tensor("filter", {6, 3, 5, 2}, Writer::kFloat32, file.buffer(std::string(720, '\0')));
    // VALID, strides of 1 across and 2 down, RELU6.
    file.op(kConv, {x, filter, -1}, {file.tensor("y", {})}, kConvOptions, {1, 1, 2, 3});
    const auto model = inferred(*loadBytes(file.finish()));
    shapes::FactSource types(*model);
    const ops::Call call(types, model->nodes[0]);
    const auto op = std::get<ops::Convolution>(ops::operationOf(call).value());
    EXPECT_EQ(op.filter.shape, (ops::Sizes{6, 2, 3, 5}));
    EXPECT_EQ(op.groups, 2);
    EXPECT_TRUE(op.channelsLast && op.bias.isNone());
    EXPECT_EQ(ops::fusionsOf(call).at(0).name.kind, "relu6");
    EXPECT_EQ(typeText(*model, "y"), "float32[1,4,5,6]");
}

TEST(Tflite, AStridedSliceFollowsItsMasks) {
    Writer file;
    const auto x = file.tensor("x", {2, 3, 4, 10});
    const auto numbers = [&](const Writer::Ints& each) { return file.tensor("", {4}, 2, file.buffer(rawBytes(each))); };
    // x[1, ..., None, ::-3]
    const Writer::Ints inputs{x, numbers({1, 0, 0, 0}), numbers({2, 0, 0, 0}), numbers({1, 1, 1, -3})};
    file.op(kStridedSlice, inputs, {file.tensor("y", {})}, kStridedSliceOptions, {8, 8, 2, 4, 1});
    EXPECT_EQ(typeText(*inferred(*loadBytes(file.finish())), "y"), "float32[3,4,1,4]");
}

TEST(Tflite, EachSignatureIsAGraphWithItsOwnCopyOfWhatItCalls) {
    const auto model = loadData("tflite/signatures.tflite");
    ASSERT_EQ(model->roots.size(), 3U);
    const Graph& first = model->graphs[model->roots[0]];
    EXPECT_EQ(first.name, "accumulate");
    EXPECT_EQ(first.signature.inputs.at(0).target, "code");
    const std::vector<const Node*> calls = nodesWithOp(*model, "CALL_ONCE");
    EXPECT_EQ(calls.size(), 3U);
    for (const Node* call : calls) EXPECT_EQ(model->graphs[call->subgraphs.at(0)].nodes.size(), 2U);
}

TEST(Tflite, ControlFlowOpensInPlace) {
    const auto model = loadData("tflite/if_in_while.tflite");
    const Node& loop = firstNodeWithOp(*model, "WHILE");
    EXPECT_EQ(model->graphs[loop.subgraphs.at(1)].name, "body");
    EXPECT_EQ(firstNodeWithOp(*model, "IF").graph, loop.subgraphs[1]);
    EXPECT_EQ(model->values[model->graphs[loop.subgraphs[1]].inputs.at(2)].boundTo, loop.inputs[0].values[2]);
}

TEST(Tflite, ASubgraphThatCallsItselfCostsAWarning) {
    Writer file;
    file.tensor("x", {1});
    file.op(kCallOnce, {}, {}, kCallOnceOptions, {0});
    const auto model = loadBytes(file.finish());
    EXPECT_EQ(model->nodes.size(), 1U);
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("shown elsewhere")));
}

TEST(Tflite, CustomOptionsAreAttributes) {
    const auto audio = loadData("tflite/audio_custom.tflite");
    EXPECT_EQ(attributeText(*audio, firstNodeWithOp(*audio, "AudioSpectrogram").attributes, "magnitude_squared"),
              "True");
    const auto flex = loadData("tflite/text_flex.tflite");
    EXPECT_THAT(attributeText(*flex, firstNodeWithOp(*flex, "FlexErf").attributes, "custom_options"), HasSubstr("Erf"));
}

TEST(Tflite, TheOutputHasTheLabelsOfTheAppendedZip) {
    const auto model = loadData("tflite/metadata_zip.tflite");
    const Graph& graph = model->graphs[0];
    EXPECT_EQ(findAttribute(model->values[graph.outputs[0]].properties, "Labels")->as<DatumList>()->size(), 5U);
    EXPECT_EQ(propertyText(*model, "name"), "Shape classifier");
    EXPECT_EQ(propertyText(*model, "min_runtime_version"), "1.14.0");
}

TEST(Tflite, QuantizedWeightsAreNearTheFloatOnes) {
    const auto exact = loadData("tflite/cnn_float.tflite");
    const auto rounded = loadData("tflite/cnn_int8.tflite");
    for (const char* op : {"CONV_2D", "DEPTHWISE_CONV_2D"}) {
        const auto filterOf = [&](const Model& model) {
            return realNumbersOf(model, weightAt(model, firstNodeWithOp(model, op), "filter"));
        };
        EXPECT_THAT(filterOf(*rounded), testing::Pointwise(testing::DoubleNear(0.004), filterOf(*exact))) << op;
    }
}

TEST(Tflite, BlocksHaveScalesOfTheirOwn) {
    Writer file;
    const auto x = file.tensor("x", {1, 4});
    const auto scales = file.tensor("scales", {1, 2}, Writer::kFloat32, file.buffer(rawBytes<float>({0.5, 10})));
    const auto blocks = fb::CreateBlockDetails(file.out, scales, -1, 2).Union();
    const auto quantization = fb::CreateQuantization(file.out, 0, 0, 0, 0, fb::Details::Blockwise, blocks);
    const auto weights = file.tensor("w", {1, 4}, Writer::kInt8, file.buffer("\1\2\3\4"), quantization);
    file.op(kFullyConnected, {x, weights}, {file.tensor("y", {1, 1})});
    const auto model = loadBytes(file.finish());
    EXPECT_THAT(realNumbersOf(*model, tensorNamed(*model, "w")), ElementsAre(0.5, 1, 30, 40));
    EXPECT_EQ(costOf(*model).parameters, 4U);
}

TEST(Tflite, AValuesScalesForEachChannelAreCompared) {
    const auto withScale = [](float scale) {
        Writer file;
        const std::vector<float> scales{1, scale};
        const auto quantization = fb::CreateQuantizationDirect(file.out, nullptr, nullptr, &scales);
        const auto x = file.tensor("x", {2}, Writer::kInt8, 0, quantization);
        file.op(kAdd, {x, x}, {file.tensor("y", {2})});
        return file.finish();
    };
    EXPECT_TRUE(isCalledSame(loadBytes(withScale(2)), withScale(2)));
    EXPECT_FALSE(isCalledSame(loadBytes(withScale(2)), withScale(3)));
}

TEST(Tflite, OnlyACustomOperatorThatNoRuntimeHasCostsAWarning) {
    std::string content = readData("tflite/audio_custom.tflite");
    EXPECT_THAT(loadBytes(content)->warnings, testing::IsEmpty());
    replaceAll(content, "AudioS", "OtherS");
    EXPECT_THAT(loadBytes(content)->warnings, ElementsAre(HasSubstr("OtherSpectrogram is custom")));
}

TEST(Tflite, ASparseTensorReadsAsItsDenseOne) {
    Writer file;
    const auto x = file.tensor("x", {2, 4});
    const auto indices = [&](const Writer::Ints& values) { return fb::CreateIntsDirect(file.out, &values).Union(); };
    const auto segments = indices({0, 1, 2});
    const auto columns = indices({1, 0});
    // Two rows of two blocks, each two wide.
    const Writer::Tables<fb::SparseLevel> levels{
        fb::CreateSparseLevel(file.out, false, 2),
        fb::CreateSparseLevel(file.out, true, 0, fb::Indices::Ints, segments, fb::Indices::Ints, columns),
        fb::CreateSparseLevel(file.out, false, 2)};
    const Writer::Ints order{0, 1, 2};
    const Writer::Ints blockAxes{1};
    const auto sparsity = fb::CreateSparsityDirect(file.out, &order, &blockAxes, &levels);
    const auto weights = file.tensor("w", {2, 4}, Writer::kInt8, file.buffer("\1\2\3\4"), 0, sparsity);
    file.op(kAdd, {x, weights}, {file.tensor("y", {2, 4})});
    const auto model = loadBytes(file.finish());
    EXPECT_THAT(realNumbersOf(*model, tensorNamed(*model, "w")), ElementsAre(0, 0, 1, 2, 3, 4, 0, 0));
}

TEST(Tflite, WeightsMayLiePastTwoGibibytes) {
    constexpr std::uint64_t kFar = std::uint64_t{5} << 30U;
    Writer file;
    const auto x = file.tensor("x", {2});
    file.buffers.push_back(fb::CreateBuffer(file.out, 0, 4096, kFar - 4096));
    file.buffers.push_back(fb::CreateBuffer(file.out, 0, kFar, 8));
    const auto weights = file.tensor("w", {2}, Writer::kFloat32, 2);
    file.op(kAdd, {x, weights}, {file.tensor("y", {2})});
    const TemporaryFolder folder;
    const std::string path = folder.write("large.tflite", file.finish());
    EXPECT_THAT(loadFile(path)->warnings, ElementsAre(HasSubstr("lacks the elements")));
    std::filesystem::resize_file(path, kFar);
    std::ofstream(path, std::ios::binary | std::ios::app) << rawBytes<float>({1.5, -2});
    const auto model = loadFile(path);
    EXPECT_THAT(realNumbersOf(*model, tensorNamed(*model, "w")), ElementsAre(1.5, -2));
}

TEST(Tflite, ACompressedFileIsInflatedOnceHoweverManyWeightsItHas) {
    Writer file;
    file.tensor("x", {1});
    std::mt19937 random(1);
    std::string noise(8192, '\0');
    for (int count = 0; count < 64; ++count) {
        std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
        file.tensor("w", {8192}, Writer::kInt8, file.buffer(noise));
    }
    const std::string content = file.finish();
    const Bytes packed =
        Archive::open(Bytes::owning(makeArchive({{"a.tflite", content}}, Packing::Deflated)))->find("a.tflite");
    const LoadBudget budget(content.size());
    EXPECT_EQ(File(packed).contentOf(64).size(), noise.size());
    EXPECT_LT(LoadBudget::workSpent(), 4 * content.size());
}

TEST(Tflite, AnUnknownOperatorCostsOneNodeAndItsOptionsStillCount) {
    const auto withOption = [](std::int32_t option) {
        Writer file;
        const auto x = file.tensor("x", {1});
        file.op(9000, {x}, {file.tensor("y", {1})}, 250, {option});
        return file.finish();
    };
    const auto model = loadBytes(withOption(1));
    EXPECT_EQ(model->operators.at(0).name, "BUILTIN_9000");
    EXPECT_TRUE(isCalledSame(model, withOption(1)));
    EXPECT_FALSE(isCalledSame(model, withOption(2)));
}

TEST(Tflite, ExternalWeightsHaveValuesUnlessTheyArePacked) {
    const auto withPacking = [](const char* packing, float last) {
        Writer writer;
        const std::int32_t x = writer.tensor("x", {2});
        const std::int32_t weight = writer.externalTensor("w", {2}, 8, packing);
        writer.op(kAdd, {x, weight}, {writer.tensor("y", {2})});
        return makeArchive({{"model.tflite", writer.finish()}, {"weights.bin", rawBytes<float>({3, last})}});
    };
    for (const char* plain : {"", "unpacked"}) {
        const auto model = loadBytes(withPacking(plain, 4));
        EXPECT_THAT(realNumbersOf(*model, tensorNamed(*model, "w")), ElementsAre(3, 4));
        EXPECT_THAT(model->warnings, testing::IsEmpty());
    }
    const auto packed = loadBytes(withPacking("tiled", 4));
    EXPECT_TRUE(tensorNamed(*packed, "w").data.missing());
    EXPECT_THAT(packed->warnings, ElementsAre(HasSubstr("packing “tiled”")));
    EXPECT_FALSE(isCalledSame(packed, withPacking("tiled", 5)));
    EXPECT_FALSE(isCalledSame(packed, withPacking("unpacked", 4)));
}

} // namespace
} // namespace netlens::tflite
