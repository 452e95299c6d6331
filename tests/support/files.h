#pragma once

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
/// The message with which `content` is refused; empty if it opens.
std::string refusalOf(std::string content);

/// Every file below tests/data, and below the corpus's folders of real models if they are there, that opens.
void forEachModel(const std::function<void(const std::string& path, const std::shared_ptr<const Model>&)>& visit);

std::string readFile(const std::string& path);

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

private:
    std::string m_path;
};

} // namespace netlens::test
