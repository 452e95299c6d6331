#include "formats/coreml/compressed.h"
#include "tests/formats/layers/support.h"
#include "tests/support/archives.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"
#include "tests/support/simple_view.h"
#include "tests/support/weights.h"

#include <gmock/gmock.h>

namespace netlens::coreml {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

std::string featureNamed(const std::string& name) {
    const std::string array = delimitedField(1, varint(4)) + numberField(2, 0x10020);
    return delimitedField(1, name) + delimitedField(3, delimitedField(5, array));
}

/// A model from the input "x" to the output "y", each four floats. `kind` is the number of the field that has
/// `content`.
std::string modelOfKind(int kind, const std::string& content) {
    return numberField(1, 4) +
           delimitedField(2, delimitedField(1, featureNamed("x")) + delimitedField(10, featureNamed("y"))) +
           delimitedField(kind, content);
}

std::string networkOfLayer(int kind, const std::string& settings) {
    const std::string layer =
        delimitedField(1, "only") + delimitedField(2, "x") + delimitedField(3, "y") + delimitedField(kind, settings);
    return modelOfKind(500, delimitedField(1, layer) + numberField(5, 1));
}

/// An ML Program of one operation, which gives "y".
std::string programOf(const std::string& operation) {
    const auto entry = [](const std::string& key, const std::string& value) {
        return delimitedField(1, key) + delimitedField(2, value);
    };
    const std::string block = delimitedField(2, "y") + delimitedField(3, operation);
    const std::string function = delimitedField(2, "CoreML5") + delimitedField(3, entry("CoreML5", block));
    return modelOfKind(502, delimitedField(2, entry("main", function)));
}

Tensor tensorOfBytes(Str dtype, std::vector<std::int64_t> shape, std::string content) {
    return {.dtype = dtypeNamed(dtype), .shape = std::move(shape), .data = Bytes::owning(std::move(content))};
}

TEST(CoreMl, ANetworkCostsWhatItsProgramDoes) {
    const auto network = inferred(*loadData("coreml/residual_lut4.mlmodel"));
    const auto program = loadData("coreml/residual_ios15.mlpackage.zip");
    EXPECT_TRUE(network->shapeLosses.empty());
    EXPECT_EQ(costOf(*network).flops, 110'712U);
    EXPECT_EQ(costOf(*program).flops, 110'712U);
    EXPECT_EQ(costOf(*network).parameters, costOf(*program).parameters);
    const std::string boxes = "Conv+ReLU MaxPool Conv+LeakyReLU Add Sigmoid Concat ConvTranspose Mean Linear Softmax";
    EXPECT_EQ(boxTitles(*simpleView(network)), boxes);
    EXPECT_EQ(boxTitles(*simpleView(program)), "Cast " + boxes + " Cast");
}

TEST(CoreMl, CompressedWeightsOfANetworkAreNearTheFloatOnes) {
    const auto filterOf = [](const char* name) {
        const auto model = loadData(name);
        return realNumbersOf(*model, weightAt(*model, firstNodeWithOp(*model, "convolution"), "weights"));
    };
    const std::vector<double> exact = filterOf("coreml/residual_fp16.mlmodel");
    EXPECT_THAT(filterOf("coreml/residual_8bit.mlmodel"), testing::Pointwise(testing::DoubleNear(0.002), exact));
    EXPECT_THAT(filterOf("coreml/residual_lut4.mlmodel"), testing::Pointwise(testing::DoubleNear(0.03), exact));
}

TEST(CoreMl, EachBlockHasItsOwnScaleOrPalette) {
    const Model none;
    // 5, 3, 0, 7 in three bits each, the third across two bytes.
    const Tensor codes = tensorOfBytes("uint3", {2, 2}, "\x1D\x0E");
    const BlockTable scales{tensorOfBytes("float32", {2}, rawBytes<float>({2, 10})), {1, 2}};
    const BlockTable zeroPoints{tensorOfBytes("uint8", {2}, "\1\2"), {2, 1}};
    EXPECT_THAT(realNumbersOf(none, affineWeight(codes, scales, zeroPoints, std::nullopt)), ElementsAre(8, 20, -4, 50));
    const BlockTable palettes{tensorOfBytes("int8", {16}, "abcdefghABCDEFGH"), {2, 1}};
    EXPECT_THAT(realNumbersOf(none, palettizedWeight(codes, palettes)), ElementsAre('f', 'd', 'A', 'H'));
    EXPECT_THAT(realNumbersOf(none, sparseWeight(tensorOfBytes("uint1", {4}, "\x0A"), scales.numbers)),
                ElementsAre(0, 2, 0, 10));
    EXPECT_TRUE(affineWeight(codes, {scales.numbers, {3, 1}}, std::nullopt, std::nullopt).data.missing());
}

TEST(CoreMl, ACompressedWeightCountsItsElementsAndItsStoredBytes) {
    for (const char* name :
         {"coreml/attention_4bit_ios18.mlpackage.zip", "coreml/attention_int8_ios16.mlpackage.zip"}) {
        const auto model = loadData(name);
        const Tensor& weight = weightAt(*model, firstNodeWithOp(*model, "linear"), "weight");
        // PyTorch starts a layer of 32 inputs within this bound.
        EXPECT_THAT(realNumbersOf(*model, weight), testing::Each(testing::DoubleNear(0, 0.21))) << name;
        EXPECT_EQ(costOf(*model).parameters, 7424U);
        EXPECT_LT(costOf(*model).weightBytes, 9000U);
        EXPECT_TRUE(nodesWithOp(*model, "const").empty());
    }
}

TEST(CoreMl, APackageOpensAsAFolderByItsManifestOrByItsModel) {
    const TemporaryFolder folder;
    const std::string zip = readData("coreml/stateful.mlpackage.zip");
    for (const auto& [name, content] : unpackArchive(zip)) folder.write("模型.mlpackage/" + name, content);
    for (const std::string inside : {"", "/Manifest.json", "/Data/com.apple.CoreML/model.mlmodel"})
        EXPECT_TRUE(isCalledSame(loadFile(folder.path("模型.mlpackage" + inside)), zip)) << inside;
}

TEST(CoreMl, APackageReadsNothingOutsideItself) {
    const TemporaryFolder folder;
    folder.write("outside.mlmodel", networkOfLayer(760, ""));
    folder.write("a.mlpackage/Manifest.json",
                 R"({"itemInfoEntries": {"a": {"path": "../../outside.mlmodel"}}, "rootModelIdentifier": "a"})");
    EXPECT_THAT([&] { loadFile(folder.path("a.mlpackage")); },
                testing::ThrowsMessage<Error>(HasSubstr("not in the model's folder")));
}

TEST(CoreMl, InnerNetworksGiveWhatTheyOverwrite) {
    const auto model = inferred(*loadData("coreml/branch_loop.mlmodel"));
    const ValueId output = model->graphs[0].outputs.at(0);
    EXPECT_EQ(&model->nodes[model->values[output].producer], &firstNodeWithOp(*model, "branch"));
    EXPECT_EQ(model->values[output].name, "y");
    EXPECT_EQ(typeText(*model, output), "float32[4]");
    EXPECT_EQ(costOf(*model).flops, 3 * 32U);
}

TEST(CoreMl, AClassifierHasItsLabelsAndOldLayersTheirFourAxes) {
    const auto model = inferred(*loadData("coreml/classifier.mlmodel"));
    EXPECT_THAT(
        attributeText(*model, firstNodeWithOp(*model, "neuralNetworkClassifier").attributes, "stringClassLabels"),
        HasSubstr("dog"));
    EXPECT_EQ(typeText(*model, "scores"), "float32[1,3,1,1]");
    EXPECT_EQ(costOf(*inferred(*loadData("coreml/lstm.mlmodel"))).flops, 2U * 4 * 6 * (4 + 6));
}

TEST(CoreMl, TheOrderOfAnImagesColoursIsCompared) {
    const auto withColors = [](int colors) {
        const std::string image = numberField(1, 4) + numberField(2, 4) + numberField(3, colors);
        const std::string input = delimitedField(1, "x") + delimitedField(3, delimitedField(4, image));
        return networkOfLayer(760, "") +
               delimitedField(2, delimitedField(1, input) + delimitedField(10, featureNamed("y")));
    };
    EXPECT_TRUE(isCalledSame(loadBytes(withColors(20)), withColors(20)));
    EXPECT_FALSE(isCalledSame(loadBytes(withColors(20)), withColors(30)));
}

TEST(CoreMl, AnUnknownLayerOrFieldStillShowsAndCounts) {
    const auto model = loadBytes(networkOfLayer(9000, numberField(1, 1)));
    EXPECT_EQ(model->operators.at(0).name, "kind_9000");
    EXPECT_TRUE(isCalledSame(model, networkOfLayer(9000, numberField(1, 1))));
    EXPECT_FALSE(isCalledSame(model, networkOfLayer(9000, numberField(1, 2))));
}

TEST(CoreMl, ACustomLayerOrAnUndefinedOperationCostsAWarning) {
    EXPECT_THAT(loadBytes(networkOfLayer(500, delimitedField(10, "Swish")))->warnings,
                ElementsAre(HasSubstr("Swish is custom")));
    const auto warningsOf = [](const std::string& operation) {
        return loadBytes(programOf(delimitedField(1, operation) + delimitedField(3, delimitedField(1, "y"))))->warnings;
    };
    EXPECT_THAT(warningsOf("frobnicate"), ElementsAre(HasSubstr("frobnicate is custom")));
    EXPECT_THAT(warningsOf("topk"), testing::IsEmpty());
    EXPECT_THAT(warningsOf("relu"), testing::IsEmpty());
}

TEST(CoreMl, AConstantOfAnUnknownTypeKeepsItsBytesInTheWeightsFile) {
    const std::string type = delimitedField(2, delimitedField(1, numberField(1, 99)));
    const std::string value = type + delimitedField(5, delimitedField(1, "@model_path/weight.bin"));
    const TemporaryFolder folder;
    folder.write("weight.bin", rawBytes<std::uint64_t>({0xDEADBEEF, 4, 24}) + "abcd");
    const auto model = loadFile(folder.write(
        "model.mlmodel", programOf(delimitedField(1, "const") + delimitedField(3, delimitedField(1, "y")) +
                                   delimitedField(5, delimitedField(1, "val") + delimitedField(2, value)))));
    EXPECT_THAT(attributeText(*model, tensorNamed(*model, "y").attributes, "Value"), HasSubstr("4"));
}

TEST(CoreMl, PipelinesNestUpToTheLimit) {
    std::string model = networkOfLayer(760, "");
    for (int depth = 0; depth < 3; ++depth) model = modelOfKind(202, delimitedField(1, model));
    const auto nested = loadBytes(model);
    EXPECT_EQ(nested->values[nested->resolve(nested->graphs[0].outputs[0])].producer, 0U);
    for (int depth = 0; depth < 300; ++depth) model = modelOfKind(202, delimitedField(1, model));
    EXPECT_THAT(refusalOf(model), HasSubstr("levels deep"));
}

TEST(CoreMl, TheAmountsOfAConstantPadMayBeAnInput) {
    const auto networkWith = [](const std::string& before, const std::string& inputs, const std::string& settings) {
        const std::string pad = delimitedField(1, "pad") + delimitedField(2, "x") + inputs + delimitedField(3, "y") +
                                delimitedField(1155, settings);
        return modelOfKind(500, before + delimitedField(1, pad) + numberField(5, 1));
    };
    const auto fromConstant = [&](const std::vector<float>& amounts, const std::string& settings) {
        const std::string constant =
            delimitedField(1, varint(2)) + delimitedField(2, delimitedField(1, rawBytes(amounts)));
        return networkWith(delimitedField(1, delimitedField(3, "amounts") + delimitedField(1070, constant)),
                           delimitedField(2, "amounts"), settings);
    };
    const auto paddingOf = [](const std::string& file) {
        const auto model = loadBytes(file);
        const auto op = firstOperation<ops::Pad>(*model, "constantPad");
        return std::vector{op.before.at(0).value(), op.after.at(0).value()};
    };
    EXPECT_THAT(paddingOf(networkWith("", "", delimitedField(2, varint(1) + varint(2)))), ElementsAre(1, 2));
    EXPECT_THAT(paddingOf(fromConstant({1, 2}, "")), ElementsAre(1, 2));
    EXPECT_THAT(paddingOf(fromConstant({0, 7}, numberField(3, 1))), ElementsAre(0, 3));
}

TEST(CoreMl, ACompiledModelIsNamedAndKeepsNoPackageBesideItFromOpening) {
    const auto isNamed = HasSubstr("does not read this format: Core ML, .mlmodelc");
    const TemporaryFolder folder;
    for (const auto& [name, content] : ArchiveFiles{
             {"program.mlmodelc/model.mil", "program(1.3)\n[buildInfo = dict<string, string>({})]"},
             {"network.mlmodelc/model.espresso.net", R"({"storage" : "model.espresso.weights", "layers" : []})"},
             {"trees.mlmodelc/metadata.json", R"([{"metadataOutputVersion" : "3.0"}])"}}) {
        const std::string path = folder.write(name, content);
        EXPECT_THAT([&] { loadFile(path.substr(0, path.rfind('/'))); }, testing::ThrowsMessage<Error>(isNamed));
        EXPECT_THAT(refusalOf(content), isNamed);
        EXPECT_THAT(refusalOf(makeArchive({{name, content}})), isNamed);
    }
    for (const auto& [name, content] : unpackArchive(readData("coreml/stateful.mlpackage.zip")))
        folder.write("a.mlpackage/" + name, content);
    EXPECT_EQ(loadFile(folder.path())->format, "coreml");
}

} // namespace
} // namespace netlens::coreml
