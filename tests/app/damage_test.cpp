#include "core/io/archive.h"
#include "tests/support/archives.h"
#include "tests/support/exercise.h"
#include "tests/support/files.h"
#include "tests/support/multi_file_models.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>

namespace netlens::test {
namespace {

std::vector<std::string> dataFilesIn(std::string_view folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(dataPath(folder))) {
        if (entry.is_regular_file()) paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    return paths;
}

/// Each folder of tests/data that holds the files of one reader.
std::vector<std::string> readerFolders() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(dataPath(""))) {
        const std::string name = entry.path().filename();
        if (entry.is_directory() && name != "pickle" && name != "regressions" && name != "shapes")
            names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

/// The zip with its entries not compressed. In a file of several zips in a row, each is treated so.
std::string uncompressed(const std::string& content) {
    const std::vector<Bytes> zips = splitZips(Bytes::owning(content));
    if (zips.empty()) return makeArchive(unpackArchive(content));
    std::string result;
    for (const Bytes& zip : zips) result += makeArchive(unpackArchive(zip.readAll()));
    return result;
}

class Damage : public testing::TestWithParam<std::string> {
protected:
    /// Tries the file cut short and with flipped bits. A smaller file gets more rounds.
    void sweep(const std::string& path) {
        constexpr std::size_t kBytesForEachFile = 200'000;
        const std::string whole = readFile(path);
        // Flips in compressed text only break the stream.
        const std::string plain = whole.starts_with("PK") ? uncompressed(whole) : whole;
        const std::size_t rounds = std::min<std::size_t>(kBytesForEachFile / plain.size(), 40);
        for (std::size_t round = 0; round < rounds; ++round) {
            SCOPED_TRACE(path + ", round " + std::to_string(round));
            expectOpenedOrRefused(whole.substr(0, m_random() % whole.size()));
            expectOpenedOrRefused(flipped(round % 4 == 3 ? whole : plain));
        }
    }

    /// Damages one file at a time, and leaves the others beside it whole.
    void sweep(const ArchiveFiles& model) {
        constexpr std::size_t kRounds = 24;
        for (std::size_t round = 0; round < kRounds; ++round) {
            ArchiveFiles files = model;
            auto& [name, content] = files[m_random() % files.size()];
            if (content.empty()) continue;
            SCOPED_TRACE(name + " among its model's files, round " + std::to_string(round));
            content = round % 3 == 0 ? content.substr(0, m_random() % content.size()) : flipped(content);
            expectOpenedOrRefused(makeArchive(files));
        }
    }

    int opened = 0;
    int refused = 0;

private:
    std::string flipped(std::string content) {
        for (auto flips = 1 + m_random() % 3; flips > 0; --flips) {
            char& byte = content[m_random() % content.size()];
            byte = static_cast<char>(byte ^ (1U << (m_random() % 8)));
        }
        return content;
    }

    void expectOpenedOrRefused(const std::string& content) {
        std::string refusal;
        ASSERT_NO_THROW(refusal = exercise(content));
        ++(refusal.empty() ? opened : refused);
    }

    std::mt19937 m_random{1};
};

TEST_P(Damage, CutsAndFlippedBitsEndInADiagramOrARefusal) {
    for (const std::string& path : dataFilesIn(GetParam())) sweep(path);
    for (const ArchiveFiles& model : modelsOfSeveralFiles(dataPath(GetParam()))) sweep(model);
    EXPECT_GT(opened, 0);
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Readers, Damage, testing::ValuesIn(readerFolders()),
                         [](const auto& reader) { return reader.param; });

TEST(MultiFileModels, AReaderFindsItsWeightsInTheArchive) {
    for (const char* reader : {"caffe", "darknet", "keras", "ncnn", "openvino", "tensorflow"}) {
        const std::vector<ArchiveFiles> models = modelsOfSeveralFiles(dataPath(reader));
        EXPECT_FALSE(models.empty()) << reader;
        for (const ArchiveFiles& files : models) {
            const auto model = loadBytes(makeArchive(files));
            const auto isMissing = [](const Tensor& tensor) { return tensor.data.missing() && tensor.dtype.bits > 0; };
            EXPECT_EQ(model->format, reader) << files.front().first;
            EXPECT_FALSE(model->tensors.empty()) << files.front().first;
            EXPECT_TRUE(std::ranges::none_of(model->tensors, isMissing)) << files.front().first;
        }
    }
}

TEST(Regressions, EachEndsInADiagramOrARefusal) {
    const std::vector<std::string> paths = dataFilesIn("regressions");
    EXPECT_FALSE(paths.empty());
    for (const std::string& path : paths) EXPECT_NO_THROW(exercise(readFile(path))) << path;
}

} // namespace
} // namespace netlens::test
