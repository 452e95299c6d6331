#include "tests/support/files.h"

#include "app/formats.h"
#include "core/io/file.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace netlens::test {

std::string dataPath(std::string_view relative) {
    return fmt::format("{}/{}", NETLENS_TEST_DATA, relative);
}

std::optional<std::string> corpusPath(std::string_view relative) {
    const char* corpus = std::getenv("NETLENS_CORPUS");
    if (corpus == nullptr) return std::nullopt;
    std::string path = fmt::format("{}/{}", corpus, relative);
    return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::shared_ptr<const Model> loadFile(const std::string& path) {
    Progress progress;
    return allFormats().load(path, progress);
}

std::shared_ptr<const Model> loadData(std::string_view relative) {
    return loadFile(dataPath(relative));
}

std::shared_ptr<const Model> loadBytes(std::string content) {
    Progress progress;
    LoadContext context({}, progress);
    return allFormats().load(Bytes::owning(std::move(content)), context);
}

std::string refusalOf(std::string content) {
    return errorMessageOf([&] { loadBytes(std::move(content)); });
}

void forEachModel(const std::function<void(const std::string&, const std::shared_ptr<const Model>&)>& visit) {
    bool anyOpened = false;
    for (const auto& folder : {std::optional(dataPath("")), corpusPath("made"), corpusPath("public"),
                               corpusPath("faults"), corpusPath("conversions")}) {
        if (!folder) continue;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder)) {
            std::shared_ptr<const Model> model;
            try {
                model = loadFile(entry.path());
            } catch (const Error&) {
                continue;
            }
            anyOpened = true;
            visit(entry.path(), model);
        }
    }
    if (!anyOpened) throw std::runtime_error("no model opens in " + dataPath(""));
}

std::vector<std::string> corpusModelsIn(const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const bool hasFacts = std::filesystem::exists(entry.path().string() + ".expected.json");
        if (hasFacts && entry.path().parent_path().filename() != "refused") paths.push_back(entry.path());
    }
    return paths;
}

std::string readFile(const std::string& path) {
    return openFile(path).readAll();
}

std::string readData(std::string_view relative) {
    return readFile(dataPath(relative));
}

TemporaryFolder::TemporaryFolder() : m_path(canonical(std::filesystem::temp_directory_path()) / "netlens-test-XXXXXX") {
    if (::mkdtemp(m_path.data()) == nullptr) throw std::runtime_error("cannot make " + m_path);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::string TemporaryFolder::path(std::string_view relative) const {
    return relative.empty() ? m_path : fmt::format("{}/{}", m_path, relative);
}

std::string TemporaryFolder::write(std::string_view relative, std::string_view content) const {
    const std::filesystem::path file = path(relative);
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string TemporaryFolder::writeScript(std::string_view relative, std::string_view content) const {
    std::string file = write(relative, content);
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    return file;
}

std::ptrdiff_t TemporaryFolder::entryCount(std::string_view relative) const {
    return std::distance(std::filesystem::directory_iterator(path(relative)), {});
}

} // namespace netlens::test
