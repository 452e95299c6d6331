#pragma once

#include "core/io/registry.h"

namespace netlens {

/// A folder with a model in it. It has either an entry or files.
struct ModelFolder {
    std::string path;
    std::optional<std::string> entry;  ///< the file to read, if a format knows the folder as a whole
    std::vector<Archive::Entry> files; ///< those that are in some format
};

/// Finds the model in a folder, or if there is none, in the one folder below it that has one.
class FolderSearch {
public:
    using IsModel = std::function<bool(const Source& source)>;

    FolderSearch(std::span<const std::unique_ptr<Format>> formats, IsModel isModel,
                 FormatRegistry::UnsupportedFormatNamer nameUnsupported, Progress& progress)
        : m_formats(formats), m_isModel(std::move(isModel)), m_nameUnsupported(nameUnsupported), m_progress(progress) {}

    /// Throws an `Error` that says why there is no such folder, or `Cancelled`.
    [[nodiscard]] ModelFolder find(const std::string& path) &&;

private:
    [[nodiscard]] ModelFolder inspect(const std::string& path);
    void addSubfolders(const std::string& path, std::vector<std::string>& folders);
    void countEntry();

    std::span<const std::unique_ptr<Format>> m_formats;
    IsModel m_isModel;
    FormatRegistry::UnsupportedFormatNamer m_nameUnsupported;
    Progress& m_progress;
    std::size_t m_entries = 0;
    std::string m_lfsPointer;       ///< the name of one that was seen
    std::string m_linkOut;          ///< likewise
    std::string_view m_unsupported; ///< the format of a file that was seen
};

} // namespace netlens
