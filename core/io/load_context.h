#pragma once

#include "core/base/progress.h"
#include "core/io/archive.h"

#include <map>
#include <string_view>
#include <vector>

namespace netlens {

/// A reader's only view of the world around the file.
class LoadContext {
public:
    /// With an empty `path` the model has no files beside it. `picks` are the user's answers to its `Choice`s.
    LoadContext(std::string path, Progress& progress, std::vector<std::string> picks = {});

    /// For a model that is a folder, whose files may lie above the one that is read.
    void useFolder(std::string folder) { m_folder = std::move(folder); }

    [[nodiscard]] Progress& progress() const { return m_progress; }
    [[nodiscard]] bool isPicked(std::string_view file) const;

    /// The model's file name without its folder: for finding the files that belong with it, never for telling its
    /// format.
    [[nodiscard]] std::string fileName() const;
    /// The names of the files in the model's folder, or in a folder below it, sorted.
    [[nodiscard]] std::vector<std::string> siblingNames(std::string_view subfolder = {}) const;
    /// A file in or below the model's folder, opened once. Missing if there is none, if `relativePath` leads outside,
    /// or if it is only a Git LFS pointer.
    [[nodiscard]] Bytes openSibling(std::string_view relativePath);
    /// The same, but throws an `Error` that says why it is missing.
    [[nodiscard]] Bytes requireSibling(std::string_view relativePath);
    [[nodiscard]] bool isLfsPointer(std::string_view relativePath) { return sibling(relativePath).isLfsPointer; }
    /// A file on disk in or below the model's folder, to look at without making it a part of the model.
    [[nodiscard]] Bytes peekOnDisk(const std::string& relativePath) const;
    /// Whether `openSibling` has given that file.
    [[nodiscard]] bool hasOpened(std::string_view relativePath) const;

    /// The context of the entry `name` of an archive. Its siblings are the entries in and below its folder, and then
    /// the files beside the archive.
    [[nodiscard]] LoadContext inArchive(std::string_view name, std::span<const Archive::Entry> entries) const;

private:
    struct Sibling {
        Bytes bytes;
        bool isLfsPointer = false;
    };
    const Sibling& sibling(std::string_view relativePath);
    [[nodiscard]] Bytes openOnDisk(const std::string& relativePath) const;

    std::string m_path;
    std::string m_folder;
    Progress& m_progress;
    std::vector<std::string> m_picks;
    std::string m_packedName; ///< of the model, if it lies in an archive
    std::map<std::string, Bytes, std::less<>> m_packed;
    std::map<std::string, Sibling, std::less<>> m_siblings; ///< those that were asked for
};

} // namespace netlens
