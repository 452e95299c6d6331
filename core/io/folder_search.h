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
    // What the search came across, to explain why it found no model.
    std::string m_lfsPointer;       ///< the name of a Git LFS pointer
    std::string m_linkOut;          ///< the name of a link that leads out of its folder
    std::string_view m_unsupported; ///< the name of a format that no plugin reads
};

} // namespace netlens
