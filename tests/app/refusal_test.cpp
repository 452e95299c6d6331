#include "tests/formats/common/protobuf/wire_writer.h"
#include "tests/support/archives.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace netlens::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

const std::string kLfsPointer =
    "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') + "\nsize 9\n";

TEST(Refusal, NamesAFormatThatIsNotRead) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"LITERTLM", "LiteRT-LM"},
        {"ftrt", "TensorRT"},
        {makeArchive({{"a.rknn", "RKNN"}}), "RKNN"},
    };
    for (const auto& [content, name] : files)
        EXPECT_EQ(refusalOf(content), "netlens does not read this format: " + name + ".");
}

TEST(Refusal, BytesThatOnlyStartLikeAPickleAreNotDamaged) {
    EXPECT_EQ(refusalOf("\x80\x05H" + std::string(60, '\0')), "This is not a model in a supported format.");
}

TEST(Refusal, NamesTheLimitThatWasPassed) {
    for (const std::size_t padding : {0, 2000}) {
        std::string graph = delimitedField(2, "g") + delimitedField(10, std::string(padding, ' '));
        for (int level = 0; level < 90; ++level)
            graph = delimitedField(1, delimitedField(4, "If") + delimitedField(5, delimitedField(6, graph)));
        EXPECT_THAT(refusalOf(numberField(1, 8) + delimitedField(7, graph)), HasSubstr("which is the limit"));
    }

    ArchiveFiles files{{"model.onnx", readData("onnx/lstm.onnx")}};
    while (files.size() < 4096) files.emplace_back(std::to_string(files.size()), "text");
    EXPECT_EQ(refusalOf(makeArchive(files)), "");
    files.emplace_back("last", "text");
    EXPECT_THAT(refusalOf(makeArchive(files)), HasSubstr("more than 4096 files, which is the limit"));

    std::string ones = "1";
    for (int axis = 1; axis < 65; ++axis) ones += ",1";
    const std::string header = R"({"w":{"dtype":"U8","shape":[)" + ones + R"(],"data_offsets":[0,1]}})";
    EXPECT_THAT(loadBytes(safetensorsFile(header, "x"))->warnings, Contains(HasSubstr("more than 64 dimensions")));
}

TEST(Refusal, NamesGitLfsPointersAmongAModelsFiles) {
    const TemporaryFolder folder;
    folder.write("a.safetensors", kLfsPointer);
    EXPECT_THAT(loadFile(folder.write("index.json", R"({"weight_map": {"w": "a.safetensors"}})"))->warnings,
                Contains(HasSubstr("Git LFS")));
    folder.write("model.ptd", kLfsPointer);
    EXPECT_THAT(loadFile(folder.write("model.pte", readData("executorch/et141_external_weights.pte")))->warnings,
                Contains(HasSubstr("Git LFS")));
    EXPECT_THAT(refusalOf(makeArchive({{"README.md", "text"}, {"model.bin", kLfsPointer}})), HasSubstr("Git LFS"));
}

TEST(Refusal, ADataFileThatLeadsOutsideIsNotCalledDamaged) {
    const TemporaryFolder folder;
    const std::string program = folder.write("inner/model.pte", readData("executorch/et141_external_weights.pte"));
    std::filesystem::create_symlink(dataPath("executorch/et141_external_weights.ptd"), folder.path("inner/model.ptd"));
    EXPECT_THAT(loadFile(program)->warnings, Contains("model.ptd is not shown. It is not in the model's folder."));
}

} // namespace
} // namespace netlens::test
