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
    try {
        loadBytes(std::move(content));
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

void forEachModel(const std::function<void(const std::string&, const std::shared_ptr<const Model>&)>& visit) {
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
            visit(entry.path(), model);
        }
    }
}

std::string readFile(const std::string& path) {
    return openFile(path).readAll();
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

} // namespace netlens::test
