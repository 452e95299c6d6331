#include "formats/keras/variables.h"
#include "formats/keras/weights.h"
#include "tests/support/archives.h"
#include "tests/support/bytes.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/inference.h"
#include "tests/support/queries.h"
#include "tests/support/simple_view.h"
#include "tests/support/weights.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace netlens::keras {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<double> weightOf(const Model& model, std::string_view layer, std::string_view port) {
    return realNumbersOf(model, weightAt(model, nodeNamed(model, layer), port));
}

/// A .keras file with its configuration changed.
std::string withConfiguration(const char* name, const std::function<void(nlohmann::json&)>& change) {
    ArchiveFiles files = unpackArchive(readData(name));
    for (auto& [path, content] : files) {
        if (path != "config.json") continue;
        nlohmann::json configuration = nlohmann::json::parse(content);
        change(configuration["config"]["layers"]);
        content = configuration.dump();
    }
    return makeArchive(files);
}

/// The older layout names each weight's layer, and so tells what the newer must give.
TEST(Keras, WeightsGoToTheirOwnLayersInBothLayouts) {
    const auto numbered = loadData("keras/k3_shared.keras");
    const auto named = loadData("keras/k3_shared_legacy.h5");
    for (const char* layer : {"dense", "dense_1", "dense_1#1"}) {
        for (const char* port : {"kernel", "bias"})
            EXPECT_EQ(weightOf(*numbered, layer, port), weightOf(*named, layer, port)) << layer;
    }
    EXPECT_THAT(weightAt(*numbered, nodeNamed(*numbered, "dense_1"), "kernel").shape, ElementsAre(5, 6));
    EXPECT_EQ(costOf(*numbered).parameters, 59U);
}

/// Both LSTMs have a recurrent kernel of 5 by 20.
TEST(Keras, LayersOfOneShapeGoByTheirOrderAndNotByTheirNames) {
    const auto before = loadData("keras/k2_seq2seq.keras");
    const auto renamed = loadBytes(withConfiguration("keras/k2_seq2seq.keras", [](nlohmann::json& layers) {
        std::string text = layers.dump();
        replaceAll(text, R"("encoder")", R"("lstm_1")");
        replaceAll(text, R"("decoder")", R"("lstm")");
        layers = nlohmann::json::parse(text);
    }));
    EXPECT_THAT(weightAt(*before, nodeNamed(*before, "encoder"), "cell/kernel").shape, ElementsAre(4, 20));
    EXPECT_NE(weightOf(*before, "encoder", "cell/recurrent_kernel"),
              weightOf(*before, "decoder", "cell/recurrent_kernel"));
    EXPECT_EQ(weightOf(*renamed, "lstm_1", "cell/recurrent_kernel"),
              weightOf(*before, "encoder", "cell/recurrent_kernel"));
    EXPECT_EQ(weightOf(*renamed, "lstm", "cell/recurrent_kernel"),
              weightOf(*before, "decoder", "cell/recurrent_kernel"));
}

TEST(Keras, WeightsWithCountersGoToALayerOnlyIfTheirNamesTellWhich) {
    const auto weightCounts = [](const std::vector<std::string>& names) {
        ModelBuilder builder;
        Layer model;
        Layer& nested = model.layers.emplace_back(Layer{.name = builder.intern("nested")});
        for (const char* name : {"conv", "conv_1"}) nested.layers.push_back({.name = builder.intern(name)});
        Hdf5Objects objects;
        objects[""].attributes["layer_names"] = {"nested"};
        objects["nested"].attributes["weight_names"] = names;
        for (const std::string& name : names) objects["nested/" + name].tensor.emplace();
        assignWeights(model, objects, builder);
        return std::vector{nested.layers[0].weights.size(), nested.layers[1].weights.size(), nested.weights.size()};
    };
    EXPECT_THAT(weightCounts({"conv_2/kernel:0", "conv_1_1/kernel:0"}), ElementsAre(1, 1, 0));
    EXPECT_THAT(weightCounts({"conv_2/kernel:0", "conv_3/kernel:0"}), ElementsAre(0, 0, 2));
}

TEST(Keras, ANormalizationsVariablesHaveTheirRoles) {
    const auto model = loadData("keras/k3_sequential.keras");
    const Node& norm = firstNodeWithOp(*model, "BatchNormalization");
    EXPECT_EQ(weightAt(*model, norm, "gamma").role, Tensor::Role::Parameter);
    EXPECT_EQ(weightAt(*model, norm, "moving_variance").role, Tensor::Role::Buffer);
    const JsonDocument unscaled(std::string(R"({"scale": false})"));
    EXPECT_THAT(variableNames("BatchNormalization", unscaled.root()),
                ElementsAre("beta", "moving_mean", "moving_variance"));
    EXPECT_EQ(snakeCase("Conv2DTranspose"), "conv2d_transpose");
    EXPECT_EQ(snakeCase("PReLU"), "p_re_lu");
}

TEST(Keras, EachCallOfANestedModelHasItsGraphInBothVersions) {
    for (const char* name : {"keras/k2_nested.h5", "keras/k3_nested.keras"}) {
        const auto model = inferred(*loadData(name), {"first=float32[1,6]", "second=float32[1,6]"});
        const auto callBehind = [&](ValueId value) { return model->nodes.at(model->values[value].producer).name; };
        EXPECT_EQ(callBehind(nodeNamed(*model, "re_lu").inputs[0].values[0]), "encoder") << name;
        EXPECT_EQ(callBehind(nodeNamed(*model, "dropout").inputs[0].values[0]), "encoder#1") << name;
        EXPECT_EQ(callBehind(model->graphs[0].outputs.at(1)), "encoder") << name;
        EXPECT_THAT(weightAt(*model, nodeNamed(*model, "hidden"), "kernel").shape, ElementsAre(6, 5)) << name;
        EXPECT_EQ(typeText(*model, "concatenate"), "float32[1,7]") << name;
        EXPECT_EQ(costOf(*model).flops, 160U) << name;
        EXPECT_EQ(std::ranges::count(simpleView(model)->elements, "stack", &Element::name), 2) << name;
    }
}

TEST(Keras, ALambdasCodeIsShownAsPresent) {
    for (const char* name : {"keras/k2_custom_lambda.h5", "keras/k3_custom_lambda.keras"}) {
        const auto model = loadData(name);
        EXPECT_THAT(model->warnings, testing::UnorderedElementsAre(HasSubstr("centre carries Python code"),
                                                                   HasSubstr("is custom or new")))
            << name;
        EXPECT_THAT(attributeText(*model, nodeNamed(*model, "centre").attributes, "function"),
                    testing::Not(HasSubstr("4wEA")));
    }
    const std::string otherCode = withConfiguration("keras/k3_custom_lambda.keras", [](nlohmann::json& layers) {
        layers[1]["config"]["function"]["config"]["code"] = "AAAA";
    });
    EXPECT_FALSE(isCalledSame(loadData("keras/k3_custom_lambda.keras"), otherCode));
}

TEST(Keras, ACustomClassIsNotTakenForTheBuiltinOfItsName) {
    const auto model = loadBytes(withConfiguration("keras/k3_sequential.keras", [](nlohmann::json& layers) {
        for (nlohmann::json& layer : layers) {
            if (layer["class_name"] != "BatchNormalization") continue;
            layer["module"] = nullptr;
            layer["registered_name"] = "mine>BatchNormalization";
        }
    }));
    const Node& norm = firstNodeWithOp(*model, "BatchNormalization");
    EXPECT_EQ(model->operatorOf(norm).info.rules, nullptr);
    EXPECT_EQ(norm.inputs.at(1).name, "0");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("BatchNormalization is custom")));
    EXPECT_THAT(loadData("keras/k3_sequential.keras")->warnings, testing::IsEmpty());
}

TEST(Keras, TheSettingsOfANestedModelAreCompared) {
    const auto withMargin = [](int margin) {
        return withConfiguration("keras/k3_nested.keras", [&](nlohmann::json& layers) {
            for (nlohmann::json& layer : layers) {
                if (layer["config"].contains("layers")) layer["config"]["margin"] = margin;
            }
        });
    };
    EXPECT_TRUE(isCalledSame(loadBytes(withMargin(1)), withMargin(1)));
    EXPECT_FALSE(isCalledSame(loadBytes(withMargin(1)), withMargin(2)));
}

TEST(Keras, AnUnpackedFolderSaysThatItsVocabulariesAreNotRead) {
    const TemporaryFolder folder;
    for (const auto& [name, content] : unpackArchive(readData("keras/k3_sequential.keras")))
        folder.write(name, content);
    folder.write("config.json",
                 R"({"class_name": "Sequential", "config": {"layers": [{"class_name": "StringLookup"}]}})");
    EXPECT_THAT(loadFile(folder.path())->warnings, ElementsAre(HasSubstr("vocabularies")));
}

TEST(Keras, AConfigurationAloneHasShapesAndFlops) {
    const auto model = inferred(*loadData("keras/sequential.json"));
    std::vector<std::string> types;
    for (const NodeId node : model->graphs[0].nodes)
        types.push_back(typeText(*model, model->nodes[node].outputs[0].values[0]).substr(7));
    EXPECT_THAT(types, ElementsAre("[1,9,9,3]", "[1,4,4,6]", "[1,12,12,4]", "[1,10,10,4]", "[1,10,10,8]", "[1,10,10,8]",
                                   "[1,10,80]", "[1,10,5]", "[1,10,2]", "[1,2]"));
    EXPECT_EQ(costOf(*model).flops, 2U * (96 * 9 + 96 * 6 + 96 * 16 + 800 * 9 + 50 * 240 + 20 * 5));
    EXPECT_THAT(boxTitles(*simpleView(model)), HasSubstr("Conv+SiLU"));
}

TEST(Keras, OperationsAndAttentionHaveShapes) {
    const auto model = inferred(*loadData("keras/k3_attention.keras"), {"tokens=int32[2,5]"});
    EXPECT_EQ(typeText(*model, "mean"), "float32[2,8]");
    EXPECT_EQ(costOf(*model).flops, 2U * (4 * 10 * 8 * 8 + 2 * 10 * 5 * 8 + 2 * 8 * 3));
    EXPECT_EQ(weightAt(*model, nodeNamed(*model, "head"), "kernel").dtype.name, "bfloat16");
}

TEST(Keras, AnArchiveReadsAlikeWhenZippedAgainOrUnpacked) {
    const auto model = loadData("keras/k3_sequential.keras");
    const ArchiveFiles files = unpackArchive(readData("keras/k3_sequential.keras"));
    const TemporaryFolder folder;
    for (const auto& [name, content] : files) folder.write(name, content);
    EXPECT_TRUE(isCalledSame(model, makeArchive(files, Packing::Deflated)));
    EXPECT_TRUE(isCalledSame(loadFile(folder.path()), makeArchive(files)));
}

TEST(Keras, DamagedWeightsLeaveTheGraph) {
    ArchiveFiles files = unpackArchive(readData("keras/k3_sequential.keras"));
    files.back().second.resize(files.back().second.size() / 2);
    EXPECT_THAT(refusalOf(files.back().second), HasSubstr("truncated or damaged"));
    const auto model = loadBytes(makeArchive(files));
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("model.weights.h5 is not shown")));
    EXPECT_EQ(nodesWithOp(*model, "BatchNormalization").size(), 1U);
}

TEST(Keras, Hdf5ReadsEveryStorageButNoOtherFile) {
    const TemporaryFolder folder;
    const std::string content = readData("keras/storage_and_links.h5");
    folder.write("other.h5", content);
    folder.write("other.bin", "12345678");
    const auto model = loadFile(folder.write("model.h5", content));
    EXPECT_THAT(realNumbersOf(*model, tensorNamed(*model, "chunked")),
                ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
    EXPECT_THAT(realNumbersOf(*model, tensorNamed(*model, "big_endian")), ElementsAre(0, 1, 2));
    EXPECT_TRUE(tensorNamed(*model, "external_data").data.missing());
    EXPECT_THAT(tensorNamed(*model, "external_data").shape, ElementsAre(2));
    EXPECT_TRUE(tensorNamed(*model, "lzf").data.missing());
    EXPECT_THAT(model->warnings, testing::Contains(HasSubstr("lzf needs an HDF5 filter plugin")));
    EXPECT_EQ(model->tensors.size(), 4U);
    EXPECT_THAT(model->warnings, testing::Contains("The link external_link is not followed."));
}

TEST(Keras, WeightsInShardsGoToTheirLayers) {
    const auto whole = loadData("keras/k3_shared.keras");
    const auto sharded = loadData("keras/sharded");
    EXPECT_THAT(sharded->warnings, testing::IsEmpty());
    for (const char* layer : {"dense", "dense_1"}) {
        for (const char* port : {"kernel", "bias"})
            EXPECT_EQ(weightOf(*sharded, layer, port), weightOf(*whole, layer, port)) << layer;
    }
    const auto weights = loadData("keras/sharded/model.weights.json");
    EXPECT_EQ(weights->format, "keras");
    EXPECT_EQ(costOf(*weights).parameters, costOf(*whole).parameters);
}

TEST(Keras, AMissingShardCostsAWarningAndShiftsNoName) {
    const TemporaryFolder folder;
    for (const std::string name : {"config.json", "model.weights.json", "model_00001.weights.h5"})
        folder.write(name, readData("keras/sharded/" + name));
    const auto model = loadFile(folder.path());
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("model_00000.weights.h5 is not shown")));
    EXPECT_EQ(nodeNamed(*model, "dense_1").inputs.back().name, "1");
    EXPECT_EQ(weightOf(*model, "dense", "kernel"), weightOf(*loadData("keras/k3_shared.keras"), "dense", "kernel"));
}

/// The converter also tells which of the two last layers, which have one shape, has which weights.
TEST(Keras, AModelIsTheSameAsItsTflite) {
    const auto converted = loadData("conversions/keras_cnn.tflite");
    const compare::Comparison comparison = compared(loadData("conversions/keras_cnn.keras"), converted);
    EXPECT_THAT(differenceLines(comparison), testing::IsEmpty());
    EXPECT_TRUE(comparison.same());
    const std::string edited = withConfiguration("conversions/keras_cnn.keras", [](nlohmann::json& layers) {
        layers[layers.size() - 2]["config"]["activation"] = "tanh";
    });
    EXPECT_THAT(differenceLines(compared(loadBytes(edited), converted)), ElementsAre(HasSubstr("dense_9")));
}

TEST(Keras, ADilatedConvolutionThatTheConverterSpellsOutIsNotCalledChanged) {
    const auto converted = loadData("conversions/keras_dilated.tflite");
    const compare::Comparison comparison = compared(loadData("conversions/keras_dilated.keras"), converted);
    EXPECT_GT(comparison.entryCount(), 0U);
    EXPECT_THAT(differenceLines(comparison), testing::Each(testing::StartsWith("?")));
    EXPECT_TRUE(comparison.differences.empty());
    const std::string edited = withConfiguration("conversions/keras_dilated.keras", [](nlohmann::json& layers) {
        layers.back()["config"]["activation"] = "tanh";
    });
    EXPECT_EQ(compared(loadBytes(edited), converted).differences.size(), 1);
}

} // namespace
} // namespace netlens::keras
