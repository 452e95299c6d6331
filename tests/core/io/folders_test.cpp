#include "core/analysis/tensor/element_reader.h"
#include "core/base/error.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace netlens::test {
namespace {

class Folders : public testing::Test {
protected:
    std::string copy(std::string_view from, std::string_view to) { return folder.write(to, readData(from)); }

    [[nodiscard]] std::string refusal() const {
        return errorMessageOf([&] { loadFile(folder.path()); });
    }

    static constexpr const char* kLlama = "safetensors/llama/model.safetensors";
    TemporaryFolder folder;
};

TEST_F(Folders, AHuggingFaceFolderIsItsModelWithItsConfig) {
    EXPECT_EQ(loadData("safetensors/sharded/")->tensors.size(),
              loadData("safetensors/sharded/model.safetensors.index.json")->tensors.size());
    copy("safetensors/llama/config.json", "config.json");
    copy("checkpoint/distributed/__0_0.distcp", "optimizer.pt");
    copy("checkpoint/distributed/__0_0.distcp", "pytorch_model.bin");
    EXPECT_EQ(loadFile(folder.path())->format, "pytorch-checkpoint");
    EXPECT_EQ(propertyText(*loadFile(folder.path()), "model_type"), "llama");
    copy(kLlama, "model.safetensors");
    EXPECT_EQ(loadFile(folder.path())->tensors.size(), 12U);
    EXPECT_EQ(propertyText(*loadFile(folder.path()), "model_type"), "llama");
    folder.write("config.json", "{ cut");
    EXPECT_THAT(loadFile(folder.path())->warnings, testing::ElementsAre(testing::HasSubstr("config.json")));
}

TEST_F(Folders, AHuggingFaceCacheOpensThroughItsLinksAndNoOthers) {
    copy(kLlama, "repo/blobs/ab12");
    folder.write("outside.json", R"({"model_type": "other"})");
    std::filesystem::create_directories(folder.path("repo/snapshots/f00d"));
    std::filesystem::create_symlink("../../blobs/ab12", folder.path("repo/snapshots/f00d/model.safetensors"));
    std::filesystem::create_symlink("../../../outside.json", folder.path("repo/snapshots/f00d/config.json"));
    for (const char* path : {"repo", "repo/snapshots/f00d"}) {
        const auto model = loadFile(folder.path(path));
        EXPECT_EQ(model->tensors.size(), 12U);
        EXPECT_THROW(propertyText(*model, "model_type"), std::exception);
    }
}

TEST_F(Folders, APipelineIsOneModelOfItsComponents) {
    folder.write("model_index.json", R"({"_class_name": "Tiny", "unet": ["diffusers", "UNet"], "checker": [null, null],
        "text_encoder": ["transformers", "Llama"], "scheduler": ["diffusers", "Euler"], "vae": ["diffusers", "Vae"]})");
    folder.write("scheduler/scheduler_config.json", "{}");
    folder.write("vae/config.json", "{}");
    copy("safetensors/awq/config.json", "unet/config.json");
    copy("safetensors/awq/model.safetensors", "unet/diffusion_pytorch_model.fp16.safetensors");
    for (const std::string name :
         {"model.safetensors.index.json", "model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"})
        copy("safetensors/sharded/" + name, "text_encoder/" + name);
    const auto model = loadFile(folder.path());
    EXPECT_EQ(tensorNamed(*model, "unet.fc.weight").dtype.name, "awq_int4");
    EXPECT_FALSE(tensorNamed(*model, "text_encoder.model.embed_tokens.weight").data.missing());
    EXPECT_THAT(model->warnings, testing::ElementsAre(testing::HasSubstr("vae")));
}

TEST_F(Folders, TheTensorsOfADistributedCheckpointAreWhole) {
    const auto model = loadData("checkpoint/ranks");
    EXPECT_THAT(model->warnings, testing::IsEmpty());
    EXPECT_THAT(tensorNamed(*model, "model.columns").shape, testing::ElementsAre(3, 7));
    EXPECT_EQ(attributeText(*model, model->nodes.back().attributes, "value"), "7");
    ASSERT_EQ(model->tensors.size(), 5U);
    for (const Tensor& tensor : model->tensors) {
        const ElementReader reader(tensor);
        for (std::uint64_t first = 0; first < reader.count(); ++first) {
            const std::vector<double> numbers =
                reader.numbers(first, std::min<std::uint64_t>(9, reader.count() - first));
            for (std::size_t i = 0; i < numbers.size(); ++i) ASSERT_EQ(numbers[i], first + i) << tensor.name;
        }
    }
    copy("checkpoint/ranks/.metadata", ".metadata");
    copy("checkpoint/ranks/__0_0.distcp", "__0_0.distcp");
    const auto half = loadFile(folder.path());
    EXPECT_THAT(half->warnings, testing::ElementsAre(testing::HasSubstr("__1_0.distcp")));
    EXPECT_TRUE(tensorNamed(*half, "model.rows").data.missing());
}

TEST_F(Folders, AnyOtherIsTheModelThatItHolds) {
    folder.write("README.md", "text");
    EXPECT_EQ(refusal(), "This folder holds no model in a supported format.");
    copy("onnx/lstm.onnx", "export/größe.ONNX");
    EXPECT_EQ(loadFile(folder.path())->format, "onnx");
    EXPECT_TRUE(loadFile(folder.path())->choices.empty());

    copy("gguf/llama_q8_0.gguf", "export/a longer name.gguf");
    EXPECT_EQ(loadFile(folder.path())->choices.at(0).files.size(), 2U);
    EXPECT_THAT(runNetlens({"info", folder.path(), "--pick", "a longer name.gguf"}).out, testing::StartsWith("GGUF"));
    copy(kLlama, "other/weights.safetensors");
    EXPECT_THAT(refusal(), testing::EndsWith("open one of them: export, other."));
}

TEST_F(Folders, ACloneWithoutItsLargeFilesSaysSo) {
    for (const char* name : {"weights.gguf", "model.safetensors"}) {
        folder.write(name, "version https://git-lfs.github.com/spec/v1\n");
        EXPECT_THAT(refusal(), testing::AllOf(testing::HasSubstr(name), testing::HasSubstr("git lfs pull")));
    }
}

TEST_F(Folders, AnExportMayGoIntoOneButNotOverItsModel) {
    const std::string model = copy("onnx/lstm.onnx", "model.json");
    const std::string picture = folder.write("picture.dot", "old");
    EXPECT_EQ(runNetlens({"export", folder.path(), "-o", picture}).status, 0);
    EXPECT_EQ(runNetlens({"export", folder.path(), "-o", model}).status, 1);
}

TEST_F(Folders, TheIndexComesBeforeAVariantAndTellsOfATensorInTwoShards) {
    copy("safetensors/awq/model.safetensors", "model.fp16.safetensors");
    copy(kLlama, "a");
    copy(kLlama, "b");
    folder.write("model.safetensors.index.json",
                 R"({"weight_map": {"lm_head.weight": "a", "model.norm.weight": "b"}})");
    const auto model = loadFile(folder.path());
    EXPECT_EQ(model->tensors.size(), 24U);
    EXPECT_THAT(model->warnings, testing::Contains(testing::HasSubstr("model.norm.weight is in several shards")));
}

TEST_F(Folders, ALinkThatLeadsOutIsNamed) {
    copy(kLlama, ".store/weights");
    std::filesystem::create_directories(folder.path("model"));
    std::filesystem::create_symlink("../.store/weights", folder.path("model/model.safetensors"));
    EXPECT_THAT(refusal(), testing::HasSubstr("such as model.safetensors, are not followed"));
}

TEST_F(Folders, ConfigsAreComparedWhereBothModelsHaveOne) {
    for (const auto& [from, config] : {std::pair<std::string, std::string>("llama/model", "config.json"),
                                       {"lora/adapter_model", "adapter_config.json"}}) {
        for (const std::string side : {"a/", "b/"})
            copy("safetensors/" + from + ".safetensors", side + from + ".safetensors");
        const std::string name = from.substr(0, from.find('/') + 1);
        const auto diff = [&] { return runNetlens({"diff", folder.path("a/" + name), folder.path("b/" + name)}); };
        const std::string second = "b/" + name;
        folder.write(std::string("a/").append(name).append(config), R"({"lora_alpha": 8, "peft_version": "1"})");
        EXPECT_EQ(diff().status, 0);
        folder.write(second + config, R"({"lora_alpha": 8, "peft_version": "2"})");
        EXPECT_EQ(diff().status, 0);
        folder.write(second + config, R"({"lora_alpha": 32})");
        EXPECT_THAT(diff().out, testing::HasSubstr("config.json: lora_alpha: 8 → 32"));
    }
}

} // namespace
} // namespace netlens::test
