#include "core/io/folder_search.h"

#include "core/base/natural_order.h"
#include "core/io/refusal.h"

#include <algorithm>
#include <filesystem>

namespace netlens {
namespace {

constexpr int kDeepestFolder = 3;
/// The search opens every file. A folder with more than this is probably a data set or a home folder.
constexpr std::size_t kMostFolderEntries = 4096;

std::string listOfFolders(std::vector<ModelFolder>& folders, const std::string& top) {
    constexpr std::size_t kMostNamed = 4;
    std::ranges::sort(folders, {}, [](const ModelFolder& folder) { return naturalKey(folder.path); });
    std::string text;
    for (std::size_t i = 0; i < std::min(folders.size(), kMostNamed + 1); ++i) {
        const std::string name = std::filesystem::path(folders[i].path).lexically_relative(top).generic_string();
        text.append(i == 0 ? "" : ", ").append(i == kMostNamed ? "…" : name);
    }
    return text;
}

} // namespace

ModelFolder FolderSearch::find(const std::string& path) && {
    std::vector<std::string> level{path};
    for (int depth = 0; depth <= kDeepestFolder; ++depth) {
        std::vector<ModelFolder> found;
        for (const std::string& folder : level) {
            if (ModelFolder each = inspect(folder); each.entry || !each.files.empty()) found.push_back(std::move(each));
        }
        if (found.size() == 1) return std::move(found.front());
        if (!found.empty())
            throw Error(Text::tr("This folder has models in several folders; open one of them: {}.",
                                 listOfFolders(found, path)));
        if (!m_lfsPointer.empty()) throw Error(lfsPointerNotShown(m_lfsPointer));
        std::vector<std::string> below;
        for (const std::string& folder : level) addSubfolders(folder, below);
        level = std::move(below);
    }
    if (!m_unsupported.empty()) throw Error(Text::tr("netlens does not read this format: {}.", m_unsupported));
    if (!m_linkOut.empty())
        throw Error(
            Text::tr("No model was found. Links that lead out of the folder, such as {}, are not followed; open "
                     "the file itself.",
                     m_linkOut));
    throw Error(Text::tr("This folder holds no model in a supported format."));
}

ModelFolder FolderSearch::inspect(const std::string& path) {
    LoadContext context(path, m_progress);
    context.useFolder(path);
    for (const auto& format : m_formats) {
        std::optional<std::string> entry = format->entryOfFolder(context);
        if (!entry) continue;
        if (!context.openSibling(*entry).missing()) return {path, std::move(entry)};
        if (context.isLfsPointer(*entry)) throw Error(lfsPointerNotShown(*entry));
    }
    ModelFolder folder{path};
    for (std::string& name : context.siblingNames()) {
        countEntry();
        if (name.starts_with('.')) continue;
        const Bytes bytes = context.peekOnDisk(name);
        std::error_code error;
        if (bytes.missing() && std::filesystem::is_symlink(std::filesystem::path(path) / name, error)) m_linkOut = name;
        if (bytes.size() == 0) continue;
        if (isLfsPointer(bytes)) {
            m_lfsPointer = std::move(name);
        } else if (const Source source(bytes); m_isModel(source)) {
            folder.files.push_back({std::move(name), bytes});
        } else if (m_unsupported.empty()) {
            m_unsupported = m_nameUnsupported(source);
        }
    }
    return folder;
}

void FolderSearch::addSubfolders(const std::string& path, std::vector<std::string>& folders) {
    std::error_code error;
    // A Hugging Face cache has its files in `blobs`, and their names in `snapshots`.
    const bool isCache = std::filesystem::is_directory(std::filesystem::path(path) / "snapshots", error);
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(path, error)) {
        const std::string name = entry.path().filename().string();
        if (!entry.is_directory(error) || entry.is_symlink(error) || name.starts_with('.')) continue;
        countEntry();
        if (!isCache || name == "snapshots") folders.push_back(entry.path().string());
    }
}

void FolderSearch::countEntry() {
    m_progress.checkCancelled();
    ++m_entries;
    if (m_entries <= kMostFolderEntries) return;
    throw Error(
        Text::tr("This folder holds more than {} files, which is the limit for finding a model in one; open the "
                 "model itself.",
                 kMostFolderEntries));
}

} // namespace netlens
