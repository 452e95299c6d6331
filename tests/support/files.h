#pragma once

#include "core/base/error.h"
#include "core/model/model.h"

#include <optional>
#include <string>

namespace netlens::test {

/// A path below tests/data.
std::string dataPath(std::string_view relative);

/// A path below the folder that NETLENS_CORPUS names, or nothing if there is no such file: the test then skips.
std::optional<std::string> corpusPath(std::string_view relative);

// These load through the program's own list of formats.
std::shared_ptr<const Model> loadFile(const std::string& path);
std::shared_ptr<const Model> loadData(std::string_view relative);
std::shared_ptr<const Model> loadBytes(std::string content);

/// The message of the `Error` that `work` throws; empty if it throws none.
template <typename Work>
std::string errorMessageOf(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// The message with which `content` is refused; empty if it opens.
std::string refusalOf(std::string content);

/// Visits every model that opens in tests/data, and in the corpus if that is there. Throws if none opens.
void forEachModel(const std::function<void(const std::string& path, const std::shared_ptr<const Model>&)>& visit);

/// The files below a folder of the corpus that have their expected facts beside them, and are meant to open.
std::vector<std::string> corpusModelsIn(const std::string& folder);

std::string readFile(const std::string& path);
/// The content of a file below tests/data.
std::string readData(std::string_view relative);

/// A part of a file's name that is not UTF-8. It is empty on macOS, which refuses such names.
#ifdef __APPLE__
inline const std::string kNotUtf8;
#else
inline const std::string kNotUtf8 = "\xFF";
#endif

/// A new folder, removed with its content when this goes.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] std::string path(std::string_view relative = {}) const;
    /// Makes the folders on the way, and returns the file's path.
    std::string write(std::string_view relative, std::string_view content) const;
    /// The same for a file that can be run.
    std::string writeScript(std::string_view relative, std::string_view content) const;
    /// How many files and folders lie directly in this folder, or in the one at `relative`.
    [[nodiscard]] std::ptrdiff_t entryCount(std::string_view relative = {}) const;

private:
    std::string m_path;
};

} // namespace netlens::test
