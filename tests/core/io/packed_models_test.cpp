#include "app/formats.h"
#include "tests/support/archives.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ArchiveFiles packedData(std::initializer_list<std::pair<const char*, const char*>> namesAndSources) {
    ArchiveFiles files;
    for (const auto& [name, source] : namesAndSources) files.emplace_back(name, readData(source));
    return files;
}

std::shared_ptr<const Model> loadPicked(const ArchiveFiles& files, std::vector<std::string> picks = {}) {
    Progress progress;
    LoadContext context({}, progress, std::move(picks));
    return allFormats().load(Bytes::owning(makeArchive(files, Packing::Deflated)), context);
}

std::vector<std::string> textsOf(const std::vector<Str>& names) {
    return {names.begin(), names.end()};
}

bool holdsAllWeights(const Model& model) {
    return !model.tensors.empty() &&
           std::ranges::none_of(model.tensors, [](const Tensor& each) { return each.data.missing(); });
}

TEST(PackedModels, OneOpensAndTheOthersCanBePicked) {
    ArchiveFiles files = packedData({{"run/policy.optimizer.pth", "checkpoint/layer_names.pt"},
                                     {"run/policy.pth", "checkpoint/order_a.pt"},
                                     {"run/exported.onnx", "onnx/lstm.onnx"}});
    files.emplace_back("run/labels.pkl", "\x80\x02]K\x01\x61.");
    const std::shared_ptr<const Model> model = loadPicked(files);
    ASSERT_EQ(model->choices.size(), 1);
    EXPECT_THAT(textsOf(model->choices[0].files),
                ElementsAre("run/exported.onnx", "run/policy.optimizer.pth", "run/policy.pth"));
    EXPECT_EQ(model->choices[0].picked, "run/policy.pth");
    EXPECT_THAT(model->warnings, IsEmpty());
    EXPECT_EQ(loadPicked(files, {"run/exported.onnx"})->format, "onnx");

    EXPECT_TRUE(isCalledSame(model, makeArchive(files)));
    files[0].second = readData("checkpoint/order_b.pt");
    EXPECT_THAT(textsOf(compared(model, loadPicked(files)).unparsedParts), ElementsAre("policy.optimizer.pth"));
}

TEST(PackedModels, ADamagedOneDoesNotHideTheOthers) {
    ArchiveFiles files = packedData({{"a.onnx", "onnx/lstm.onnx"}, {"better.onnx", "onnx/lstm.onnx"}});
    files[0].second.resize(files[0].second.size() / 2);
    const std::shared_ptr<const Model> model = loadPicked(files);
    EXPECT_EQ(model->choices.at(0).picked, "better.onnx");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("a.onnx is not shown")));
}

TEST(PackedModels, AModelFindsItsWeightsAndShards) {
    ArchiveFiles shards;
    for (const auto& entry : std::filesystem::directory_iterator(dataPath("safetensors/sharded")))
        shards.emplace_back("llm/" + entry.path().filename().string(), readFile(entry.path()));
    const ArchiveFiles program = packedData(
        {{"w.ptd", "executorch/et141_external_weights.ptd"}, {"model.pte", "executorch/et141_external_weights.pte"}});
    for (const ArchiveFiles& files : {shards, program}) {
        const std::shared_ptr<const Model> model = loadPicked(files);
        EXPECT_TRUE(holdsAllWeights(*model));
        EXPECT_THAT(model->choices, IsEmpty());
        EXPECT_THAT(model->warnings, IsEmpty());
    }
    EXPECT_THAT(std::string(loadPicked(shards)->description), HasSubstr("in shards"));
}

TEST(PackedModels, TheUserPicksAmongDataFilesThatDiffer) {
    ArchiveFiles files = packedData({{"a.ptd", "executorch/et141_external_weights.ptd"},
                                     {"b.ptd", "executorch/et141_external_weights.ptd"},
                                     {"model.pte", "executorch/et141_external_weights.pte"}});
    const std::shared_ptr<const Model> alike = loadPicked(files);
    EXPECT_TRUE(holdsAllWeights(*alike) && alike->choices.empty());

    files[1].second[loadBytes(files[1].second)->tensors.at(0).data.offsetInStore()] ^= 1;
    const std::shared_ptr<const Model> open = loadPicked(files);
    EXPECT_FALSE(holdsAllWeights(*open));
    EXPECT_THAT(textsOf(open->choices.at(0).files), ElementsAre("a.ptd", "b.ptd"));
    EXPECT_EQ(open->choices[0].picked, "");
    EXPECT_THAT(open->warnings, ElementsAre(HasSubstr("until you pick one: a.ptd, b.ptd")));
    EXPECT_TRUE(compared(alike, loadPicked(files, {"a.ptd"})).same());
    EXPECT_EQ(compared(alike, loadPicked(files, {"b.ptd"})).differences.size(), 1);

    files[1].first = "model.ptd";
    EXPECT_EQ(loadPicked(files)->choices.at(0).picked, "model.ptd");
}

TEST(PackedModels, TheCommandLineListsAndPicksThem) {
    const TemporaryFolder folder;
    const std::string path = folder.write(
        "two.zip", makeArchive(packedData({{"a.pt", "checkpoint/order_a.pt"}, {"b.onnx", "onnx/lstm.onnx"}})));
    EXPECT_THAT(runNetlens({"info", path}).out, testing::ContainsRegex("--pick.*a.pt +shown.*b.onnx"));
    EXPECT_THAT(runNetlens({"info", path, "--pick", "b.onnx"}).out, testing::StartsWith("ONNX"));
    EXPECT_EQ(runNetlens({"info", path, "--pick", "c.onnx"}).status, 2);
}

} // namespace
} // namespace netlens::test
