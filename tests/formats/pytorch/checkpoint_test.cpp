#include "core/analysis/tensor/element_reader.h"
#include "core/model/describe.h"
#include "core/report/module_table.h"
#include "tests/formats/common/protobuf/watched_bytes.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"
#include "tests/support/weights.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::shared_ptr<const Model> loadCheckpoint(std::string_view name) {
    return loadData(fmt::format("checkpoint/{}", name));
}

TEST(Checkpoint, ShowsAWholeModuleAsATree) {
    for (const char* name : {"whole_module_torch1.1.pt", "whole_module_torch2.14.pt"}) {
        const auto model = loadCheckpoint(name);
        EXPECT_THAT(std::string(model->notice), HasSubstr("part of the dataflow"));
        EXPECT_THAT(model->warnings, testing::IsEmpty());
        const Node& norm = nodeNamed(*model, "vision.features.1");
        EXPECT_EQ(norm.kind, Node::Kind::Module);
        EXPECT_EQ(model->operatorOf(norm).name, "BatchNorm2d");
        EXPECT_EQ(model->operatorOf(norm).info.category, Category::Normalization);
        EXPECT_EQ(attributeText(*model, norm.attributes, "eps"), "0.001");
        EXPECT_EQ(norm.inputs.size(), 6U) << "its input and five tensors";
        EXPECT_EQ(model->scopes.at(model->scopes.at(norm.scope).parent).className, "Cnn");
        EXPECT_EQ(tensorNamed(*model, "vision.features.1.running_var").role, Tensor::Role::Buffer);
        EXPECT_EQ(nodeNamed(*model, "words.lstm").inputs.size(), 16U);
        EXPECT_EQ(nodesWithOp(*model, "ReLU").size(), 1U);
        EXPECT_TRUE(nodeNamed(*model, "words.lstm").outputs.empty());
    }
    EXPECT_THAT(propertyText(*loadCheckpoint("whole_module_torch2.14.pt"), "pytorch_zoo.Cnn"), HasSubstr("⚠"));
}

TEST(Checkpoint, ShowsWhatIsNotATensor) {
    const auto model = loadCheckpoint("training_torch2.14.ckpt");
    EXPECT_EQ(propertyText(*model, "epoch"), "12");
    EXPECT_EQ(propertyText(*model, "best"), "0.91");
    EXPECT_EQ(propertyText(*model, "seed"), "1208925819614629174706176");
    EXPECT_EQ(propertyText(*model, "device"), "torch.device(\"cpu\")");
    EXPECT_EQ(attributeText(*model, nodeNamed(*model, "args").attributes, "lr"), "0.01");
    EXPECT_THAT(attributeText(*model, nodeNamed(*model, "optimizer").attributes, "param_groups"),
                HasSubstr("lr: 0.001"));
    EXPECT_THAT(numbersOf(*model, "confusion"), ElementsAre(0, 1, 2, 3, 4, 5));
    for (const Tensor& tensor : model->tensors) {
        EXPECT_TRUE(tensor.role != Tensor::Role::Parameter || tensor.name.starts_with("model.")) << tensor.name;
    }
}

TEST(Checkpoint, AppliesOffsetsAndStrides) {
    const auto zip = loadCheckpoint("views_torch2.14.pt");
    EXPECT_THAT(numbersOf(*zip, "tail_only"), ElementsAre(997, 998, 999));
    EXPECT_EQ(numbersOf(*zip, "transposed").at(1), numbersOf(*zip, "base").at(8));
    const auto stream = loadCheckpoint("stream_format_torch2.14.pth");
    EXPECT_EQ(numbersOf(*stream, "view").at(1), numbersOf(*stream, "base").at(7));
    EXPECT_EQ(numbersOf(*loadCheckpoint("tar_format.pth"), "fc.weight").size(), 12U);
}

TEST(Checkpoint, ReadsBigEndianStorages) {
    const auto model = loadCheckpoint("big_endian.pt");
    EXPECT_THAT(numbersOf(*model, "float"), ElementsAre(1.5, -2, 300));
    EXPECT_THAT(numbersOf(*model, "half"), ElementsAre(0.5, 8));
    EXPECT_THAT(numbersOf(*model, "long"), ElementsAre(1, -1099511627776.0));
}

TEST(Checkpoint, AppliesLazyConjugationAndNegation) {
    const auto model = loadCheckpoint("lazy_signs.pt");
    const auto parts = [&](std::string_view name) {
        const Bytes& data = tensorNamed(*model, name).data;
        return std::vector{data.number<float>(0), data.number<float>(4), data.number<float>(8), data.number<float>(12)};
    };
    EXPECT_THAT(parts("plain"), ElementsAre(1, 2, 3, -4));
    EXPECT_THAT(parts("conj"), ElementsAre(1, -2, 3, 4));
    EXPECT_THAT(parts("both"), ElementsAre(-1, 2, -3, -4));
    EXPECT_THAT(numbersOf(*model, "imag"), ElementsAre(-2, 4));
    EXPECT_THAT(numbersOf(*model, "ints"), ElementsAre(-1, 2, 0, -256));
    EXPECT_EQ(tensorNamed(*model, "ints").data.slice(1, 2).readAll(), "\xFF\2") << "a read may cut elements";
}

TEST(Checkpoint, AnIndexBringsInTheShardsThatAreBesideIt) {
    const TemporaryFolder folder;
    folder.write("1.bin", readData("checkpoint/big_endian.pt"));
    folder.write("2.bin", readData("checkpoint/stream_format_torch2.14.pth"));
    folder.write("3.bin", "version https://git-lfs.github.com/spec/v1");
    const auto model = loadFile(folder.write(
        "pytorch_model.bin.index.json",
        R"({"weight_map": {"half": "1.bin", "view": "2.bin", "a.w": "3.bin", "b.w": "4.bin"}, "metadata": {"n": 4}})"));
    EXPECT_EQ(model->format, "pytorch-checkpoint");
    EXPECT_THAT(numbersOf(*model, "half"), ElementsAre(0.5, 8));
    EXPECT_EQ(numbersOf(*model, "view").at(1), numbersOf(*model, "base").at(7));
    EXPECT_EQ(propertyText(*model, "torch.HalfStorage"), "standard");
    EXPECT_EQ(attributeText(*model, nodeNamed(*model, "b").attributes, "w"), "4.bin");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("Git LFS"), HasSubstr("4.bin")));
}

TEST(Checkpoint, TheSummaryGivesEachLevelOfTheModuleTree) {
    const auto model = loadCheckpoint("whole_module_torch2.14.pt");
    const std::string whole = summarizeModules(*model, 40);
    EXPECT_THAT(whole, testing::ContainsRegex("\n    vision +Cnn +429 +1.71 KiB\n"));
    EXPECT_THAT(whole, testing::ContainsRegex("\n        0 +Conv2d +in_channels=3 .* 112 +448 B\n"));
    const std::string outer = summarizeModules(*model, 4);
    EXPECT_THAT(outer, testing::AllOf(HasSubstr("words"), HasSubstr(" more"), testing::Not(HasSubstr("lstm"))));
}

TEST(Checkpoint, CountsAQuantizedLayersPackedWeights) {
    const auto model = loadCheckpoint("quantized_module.pt");
    EXPECT_THAT(summarizeModules(*model, 40), testing::ContainsRegex("Sequential +8 "));
}

TEST(Checkpoint, ReadsEveryKindOfTensor) {
    const auto dtypes = loadCheckpoint("dtypes_torch2.14.pt");
    EXPECT_EQ(dtypes->tensors.size(), 22U);
    for (const Tensor& tensor : dtypes->tensors) EXPECT_EQ(tensor.dtype.name, tensor.name);

    const auto quantized = loadCheckpoint("quantized_torch2.10.pt");
    EXPECT_EQ(tensorNamed(*quantized, "qint8").quantization.value_or(Quantization()).zeroPoint, -3);
    EXPECT_EQ(tensorNamed(*quantized, "per_channel").quantization.value_or(Quantization()).axis, 1);
    EXPECT_THAT(numbersOf(*quantized, "per_channel.zero_points"), ElementsAre(0, 1, 2, 3));

    const auto others = loadCheckpoint("sparse_meta_torch2.14.pt");
    EXPECT_EQ(tensorNamed(*others, "csr").sparse.value_or(SparseParts()).layout, SparseParts::Layout::Csr);
    EXPECT_EQ(numbersOf(*others, "csr.compressed_indices").size(), 5U);
    EXPECT_EQ(describeType(tensorNamed(*others, "meta")), "bfloat16[4096,4096]");
    EXPECT_THAT(numbersOf(*loadCheckpoint("subclass.pt"), "w.a"), ElementsAre(1, 1));
}

TEST(Checkpoint, ReadsAPlainPickleOnlyIfItHoldsTensors) {
    const auto model = loadCheckpoint("plain.pkl");
    EXPECT_THAT(numbersOf(*model, "w"), ElementsAre(1, 2, 3));
    EXPECT_THAT(numbersOf(*model, "swapped"), ElementsAre(1, 2));
    EXPECT_EQ(propertyText(*model, "labels"), "[\"cat\", \"猫\"]");
    EXPECT_THAT(refusalOf("\x80\2K\1."), HasSubstr("no model"));
}

TEST(Checkpoint, FollowsACycleOnce) {
    const auto model = loadCheckpoint("names_cycles_模型_torch2.14.pt");
    EXPECT_EQ(model->tensors.size(), 8U);
    EXPECT_EQ(describeType(tensorNamed(*model, "größe.1.1.7")), "float32[2,2]");
    EXPECT_EQ(attributeText(*model, nodeNamed(*model, "ring").attributes, "1"), "→ ring");
}

TEST(Checkpoint, APickleThatNamesAFunctionWithSideEffectsHasNone) {
    const TemporaryFolder folder;
    const std::string made = folder.path("made");
    const std::string pickle = fmt::format("}}Vcall\ncos\nmkdir\n(V{}\ntRs.", made);
    const auto model = loadFile(folder.write("model.pt", makeArchive({{"archive/data.pkl", pickle}})));
    EXPECT_FALSE(std::filesystem::exists(made));
    EXPECT_EQ(propertyText(*model, "call"), fmt::format("os.mkdir(\"{}\")", made));
    EXPECT_THAT(propertyText(*model, "os.mkdir"), HasSubstr("⚠"));
}

TEST(Checkpoint, MarksWhatCouldRunCodeFromInsideTorch) {
    const std::string pickle =
        "(ctorch\nload\nctorch.hub\nload\nctorch.nn.modules.module\nwarnings.warn\nctorch\nSize\nl.";
    const auto model = loadBytes(makeArchive({{"archive/data.pkl", pickle}}));
    for (const char* name : {"torch.load", "torch.hub.load", "torch.nn.modules.module.warnings.warn"}) {
        EXPECT_THAT(propertyText(*model, name), HasSubstr("⚠"));
    }
    EXPECT_EQ(propertyText(*model, "torch.Size"), "standard");
}

TEST(Checkpoint, AMissingStorageCostsAWarningAndACutFileIsRefused) {
    ArchiveFiles files = unpackArchive(readData("checkpoint/big_endian.pt"));
    std::erase_if(files, [](const auto& file) { return file.first == "data/1"; });
    EXPECT_THAT(loadBytes(makeArchive(files))->warnings, ElementsAre(HasSubstr("half")));

    const std::string stream = readData("checkpoint/stream_format_torch2.14.pth");
    for (std::size_t size = 20; size < stream.size(); size += 61) {
        EXPECT_THAT(refusalOf(stream.substr(0, size)), HasSubstr("truncated")) << size;
    }
}

TEST(Checkpoint, OpeningReadsNoWeights) {
    ArchiveFiles files = unpackArchive(readData("checkpoint/big_endian.pt"));
    for (auto& [name, content] : files) {
        if (name.starts_with("data/")) content.resize(4'000'000);
    }
    const WatchedLoad load = loadWatched(makeArchive(files));
    EXPECT_EQ(load.model->tensors.size(), 3U);
    EXPECT_LT(load.bytesRead, 300'000U);
}

TEST(PyTorchFiles, ReadTheSameAfterMacOsPackedThem) {
    for (const char* name : {"package/cnn_package_torch2.14.pt", "export/no_grad_autocast_torch2.14.pt2"}) {
        ArchiveFiles packed;
        for (const auto& [path, content] : unpackArchive(readData(name))) {
            packed.emplace_back("m/" + path, content);
            packed.emplace_back("m/" + std::string(path).insert(path.rfind('/') + 1, "._"), "attributes");
        }
        const auto model = loadBytes(makeArchive(packed, Packing::Tar));
        EXPECT_THAT(model->warnings, testing::IsEmpty());
        EXPECT_EQ(model->nodes.size(), loadData(name)->nodes.size());
    }
}

TEST(ZippedModel, OpensEvenIfItsFormatHasNoMagicNumber) {
    const std::string net = R"(op { input: "x" output: "y" type: "Relu" })";
    EXPECT_EQ(loadBytes(makeArchive({{"m/net.pbtxt", net}, {"m/README", "A net."}}))->format, "caffe2");
    EXPECT_EQ(loadBytes(makeArchive({{"a.pbtxt", net}, {"b.pbtxt", net}}))->choices.at(0).files.size(), 2U);
    const std::string checkpoint = readData("checkpoint/big_endian.pt");
    EXPECT_EQ(loadBytes(makeArchive({{"a.pt", checkpoint}, {"labels.pkl", "\x80\2K\1."}}))->tensors.size(), 3U);
}

TEST(TorchPackage, ShowsItsPicklesSourcesAndResources) {
    const auto model = loadData("package/cnn_package_torch2.14.pt");
    EXPECT_EQ(model->format, "pytorch-package");
    EXPECT_EQ(model->operatorOf(nodeNamed(*model, "model.model.classifier")).name, "Linear");
    EXPECT_EQ(numbersOf(*model, "stats.norm.mean").size(), 3U);
    EXPECT_EQ(propertyText(*model, "config/readme.txt"), "a small model");
    EXPECT_THAT(propertyText(*model, "pytorch_zoo.py"), HasSubstr("class Cnn"));
}

TEST(Checkpoint, AFileOfADistributedCheckpointHasAllItsTensors) {
    const auto model = loadCheckpoint("distributed/__0_0.distcp");
    ASSERT_EQ(model->tensors.size(), 3U);
    EXPECT_THAT(tensorNamed(*model, "mid.weight").shape, ElementsAre(8, 8));
    const auto alone = loadBytes(readData("checkpoint/distributed/__0_0.distcp"));
    EXPECT_EQ(numbersOf(*alone, "1"), numbersOf(*model, "mid.weight"));
    EXPECT_THAT(std::string(alone->notice), HasSubstr("numbered"));
}

TEST(Checkpoint, ADTensorIsItsLocalPart) {
    const auto model = loadCheckpoint("dtensor.pt");
    EXPECT_EQ(numbersOf(*model, "fc.weight").size(), 12U);
    EXPECT_EQ(model->nodes.size(), 1U);
}

TEST(Checkpoint, ReadsNumpyArraysInAnyOrderOfAxesAndInProtocolZero) {
    const auto model = loadCheckpoint("numpy_protocol5.pkl");
    EXPECT_THAT(tensorNamed(*model, "w").shape, ElementsAre(4, 5, 3, 2));
    EXPECT_THAT(ElementReader(tensorNamed(*model, "w")).numbers(0, 4), ElementsAre(0, 60, 20, 80));
    EXPECT_THAT(loadCheckpoint("numpy_protocol0.pkl")->tensors.at(0).shape, ElementsAre(2, 3));
}

TEST(Checkpoint, NamesTheStateOfQuantizedLayers) {
    const auto model = loadCheckpoint("quantized_layers.pt");
    EXPECT_THAT(tensorNamed(*model, "1.weight").shape, ElementsAre(4, 3, 3, 3));
    EXPECT_EQ(attributeText(*model, nodeNamed(*model, "1").attributes, "zero_point"), "72");
    EXPECT_THAT(tensorNamed(*model, "3._packed_params._packed_params.bias").shape, ElementsAre(2));
}

TEST(Checkpoint, SaysWhenMoreFollowsThePickle) {
    const std::string one = readData("checkpoint/numpy_protocol5.pkl");
    EXPECT_THAT(loadBytes(one + one)->warnings, ElementsAre(HasSubstr("More follows")));
}

} // namespace
} // namespace netlens::test
