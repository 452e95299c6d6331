#include "app/formats.h"
#include "core/analysis/tensor/survey.h"
#include "core/io/file.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <filesystem>
#include <utility>

namespace netlens::test {
namespace {

namespace fs = std::filesystem;

/// An ONNX model with a weight of four bytes in each of `locations`.
std::string modelWithWeightsIn(const std::vector<std::string>& locations) {
    std::string text = "ir_version: 8 graph {";
    for (const std::string& location : locations) {
        text += fmt::format(
            R"(initializer {{ name: "{0}" data_type: 2 dims: 4 external_data {{ key: "location" value: "{0}" }} }})",
            location);
    }
    return text + "}";
}

/// The content of each weight, or "missing".
std::vector<std::string> weightsOfFile(const std::string& path) {
    const auto model = loadFile(path);
    std::vector<std::string> contents;
    for (const Tensor& tensor : model->tensors)
        contents.push_back(tensor.data.missing() ? "missing" : tensor.data.readAll());
    return contents;
}

TEST(Siblings, NoPathOrLinkLeadsOutOfTheFolder) {
    const TemporaryFolder folder;
    const std::string outside = folder.write("outside", "mine");
    folder.write("model-2/weights", "mine");
    folder.write("blobs/weights", "mine");
    folder.write("model/sub/weights", "ours");
    fs::create_symlink(outside, folder.path("model/absolute"));
    fs::create_symlink("../model-2/weights", folder.path("model/relative"));
    fs::create_symlink("../blobs/weights", folder.path("model/blob"));
    fs::create_symlink("loop", folder.path("model/loop"));
    fs::create_directory_symlink("..", folder.path("model/up"));
    fs::create_symlink("sub/weights", folder.path("model/inside"));
    ASSERT_EQ(::mkfifo(folder.path("model/pipe").c_str(), 0600), 0);

    const std::vector<std::string> refused{outside, "../outside", "sub/../../outside", "absolute", "relative", "blob",
                                           "loop",  "up/outside", "sub/weights\\0",    "pipe",     "sub",      ""};
    EXPECT_EQ(weightsOfFile(folder.write("model/a", modelWithWeightsIn(refused))),
              std::vector<std::string>(refused.size(), "missing"));
    EXPECT_THAT(weightsOfFile(folder.write("model/b", modelWithWeightsIn({"./sub/weights", "inside"}))),
                testing::ElementsAre("ours", "ours"));
}

TEST(Siblings, TheLinksOfAHuggingFaceCacheWork) {
    const TemporaryFolder folder;
    folder.write("token", "mine");
    folder.write("repo/blobs/1a", modelWithWeightsIn({"model.onnx_data", "other"}));
    folder.write("repo/blobs/2b", "ours");
    const fs::path snapshot = folder.path("repo/snapshots/3c/onnx");
    fs::create_directories(snapshot);
    fs::create_symlink("../../../blobs/1a", snapshot / "model.onnx");
    fs::create_symlink("../../../blobs/2b", snapshot / "model.onnx_data");
    fs::create_symlink("../../../../token", snapshot / "other");
    EXPECT_THAT(weightsOfFile(snapshot / "model.onnx"), testing::ElementsAre("ours", "missing"));
}

TEST(Siblings, MayBeMoreThanAProcessCanHoldOpen) {
    constexpr rlim_t kDescriptors = 100;
    const TemporaryFolder folder;
    std::vector<std::string> names;
    while (names.size() < 2 * kDescriptors) {
        names.push_back(std::to_string(1000 + names.size()));
        folder.write(names.back(), names.back());
    }
    const std::string model = folder.write("model", modelWithWeightsIn(names));
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit few{kDescriptors, limit.rlim_max};
    setrlimit(RLIMIT_NOFILE, &few);
    EXPECT_EQ(weightsOfFile(model), names);
    setrlimit(RLIMIT_NOFILE, &limit);
}

/// Passes reads on to a file, and calls `change` once `readsBefore` of them have been made.
class ChangingFile : public ByteStore {
public:
    ChangingFile(const std::string& path, int readsBefore, std::function<void()> change)
        : m_file(openFile(path)), m_readsLeft(readsBefore), m_change(std::move(change)) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        if (m_readsLeft == 0) m_change();
        --m_readsLeft;
        m_file.read(offset, out);
    }
    [[nodiscard]] bool changed() const { return m_readsLeft < 0; }

private:
    Bytes m_file;
    mutable int m_readsLeft;
    std::function<void()> m_change;
};

/// Some file systems count time in whole ticks, so the time is set too.
void overwriteInPlace(const TemporaryFolder& folder, std::string_view name) {
    const std::string path = folder.path(name);
    const fs::file_time_type written = fs::last_write_time(path);
    folder.write(name, std::string(fs::file_size(path), 'x'));
    fs::last_write_time(path, written + std::chrono::seconds(1));
}

TEST(ChangedFiles, AreReportedWhicheverReadOfTheLoadMeetsTheChange) {
    const TemporaryFolder folder;
    for (const char* name : {"checkpoint/stream_format_torch2.14.pth", "executorch/et141_xnnpack_int8.pte",
                             "export/token_torch2.14.pt2", "om/bundle.om", "onnx/lstm.onnx",
                             "safetensors/dtypes.safetensors", "torchscript/three_methods_torch2.14.pt"}) {
        const std::string whole = readData(name);
        for (int reads = 0;; ++reads) {
            const std::string path = folder.write("model", whole);
            const auto file = std::make_shared<ChangingFile>(path, reads, [&] {
                reads % 2 == 0 ? fs::resize_file(path, whole.size() / 2) : overwriteInPlace(folder, "model");
            });
            Progress progress;
            LoadContext context(path, progress);
            try {
                static_cast<void>(allFormats().load(Bytes(file, whole.size()), context));
            } catch (const FileChanged&) {
                continue;
            }
            EXPECT_FALSE(file->changed()) << name << ", read " << reads;
            break;
        }
    }
}

TEST(ChangedFiles, AreReportedWhenWeightsAreRead) {
    const TemporaryFolder folder;
    const std::string content = readData("safetensors/dtypes.safetensors");
    const auto expectReport = [&](const std::string& path, const std::function<void()>& change) {
        const auto model = loadFile(path);
        change();
        Progress progress;
        EXPECT_THAT([&] { static_cast<void>(surveyTensors(*model, progress)); },
                    testing::ThrowsMessage<FileChanged>(testing::HasSubstr("changed on disk")));
    };
    expectReport(folder.write("model", content), [&] { fs::resize_file(folder.path("model"), 10); });
    expectReport(folder.write("model", content), [&] { overwriteInPlace(folder, "model"); });

    const std::string model = folder.write("model", modelWithWeightsIn({"weights"}));
    const std::string weights = folder.write("weights", "ours");
    expectReport(model, [&] { overwriteInPlace(folder, "weights"); });
    expectReport(model, [&] { fs::rename(folder.write("new", "else"), weights); });
    expectReport(model, [&] { fs::remove(weights); });
}

TEST(ChangedFiles, AModelThatIsReplacedByRenamingKeepsItsOldWeights) {
    const TemporaryFolder folder;
    const auto model = loadFile(folder.write("model", readData("safetensors/dtypes.safetensors")));
    const std::string before = model->tensors.at(0).data.readAll();
    fs::rename(folder.write("new", "else"), folder.path("model"));
    EXPECT_EQ(model->tensors.at(0).data.readAll(), before);
}

} // namespace
} // namespace netlens::test
