#include "core/io/load_context.h"

#include "core/base/load_budget.h"
#include "core/io/entry_name.h"
#include "core/io/file.h"
#include "core/io/output_file.h"
#include "core/io/refusal.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace netlens {
namespace {

namespace fs = std::filesystem;

bool liesIn(const fs::path& file, const fs::path& folder) {
    return !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// The `blobs` of the Hugging Face cache that `folder` is a snapshot in; empty if it is none.
fs::path blobsOfSnapshot(fs::path folder) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.filename() == "snapshots") return folder.parent_path() / "blobs";
    }
    return {};
}

/// Links are followed before judging. In a Hugging Face cache the model and its partners are all links into one
/// `blobs` folder, so that folder counts as the model's too.
bool isBesideModel(const fs::path& file, const std::string& model, const std::string& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    const fs::path realFolder = fs::canonical(model, error).parent_path();
    const fs::path namedFolder = fs::canonical(folder, error);
    return liesIn(real, namedFolder) || liesIn(real, blobsOfSnapshot(namedFolder)) ||
           (realFolder.filename() == "blobs" && real.parent_path() == realFolder);
}

/// Whether the path is relative and does not climb out of its folder.
bool leadsBelow(const std::string& relativePath) {
    const fs::path relative = fs::path(relativePath).lexically_normal();
    return relativePath.find('\0') == std::string::npos && !relative.has_root_path() &&
           (relative.empty() || *relative.begin() != "..");
}

} // namespace

LoadContext::LoadContext(std::string path, Progress& progress, std::vector<std::string> picks)
    : m_path(std::move(path)), m_folder(m_path.empty() ? "" : fs::absolute(m_path).parent_path().string()),
      m_progress(progress), m_picks(std::move(picks)) {}

bool LoadContext::isPicked(std::string_view file) const {
    return std::ranges::find(m_picks, file) != m_picks.end();
}

std::string LoadContext::fileName() const {
    return m_packedName.empty() ? fs::path(m_path).filename().string() : m_packedName;
}

std::vector<std::string> LoadContext::siblingNames(std::string_view subfolder) const {
    const std::string prefix = subfolder.empty() ? std::string() : std::string(subfolder) + '/';
    std::set<std::string> names;
    for (const auto& [name, bytes] : m_packed) {
        if (name.starts_with(prefix) && name.find('/', prefix.size()) == std::string::npos)
            names.insert(name.substr(prefix.size()));
    }
    std::error_code error;
    if (!m_path.empty() && leadsBelow(prefix)) {
        for (const fs::directory_entry& entry : fs::directory_iterator(fs::path(m_folder) / prefix, error)) {
            if (entry.is_regular_file(error)) names.insert(entry.path().filename().string());
        }
    }
    return {names.begin(), names.end()};
}

Bytes LoadContext::openSibling(std::string_view relativePath) {
    return sibling(relativePath).bytes;
}

Bytes LoadContext::requireSibling(std::string_view relativePath) {
    const Sibling& found = sibling(relativePath);
    if (found.isLfsPointer) throw Error(lfsPointerCause());
    if (found.bytes.missing()) throw Error(Text::tr("It is not in the model's folder."));
    return found.bytes;
}

bool LoadContext::hasOpened(std::string_view relativePath) const {
    const auto found = m_siblings.find(relativePath);
    return found != m_siblings.end() && !found->second.bytes.missing();
}

LoadContext LoadContext::inArchive(std::string_view name, std::span<const Archive::Entry> entries) const {
    const std::string_view folder = folderOfEntry(name);
    LoadContext inner(m_path, m_progress, m_picks);
    inner.m_folder = m_folder;
    inner.m_packedName = name.substr(folder.size());
    for (const Archive::Entry& entry : entries) {
        if (entry.name.starts_with(folder)) inner.m_packed.emplace(entry.name.substr(folder.size()), entry.bytes);
    }
    return inner;
}

const LoadContext::Sibling& LoadContext::sibling(std::string_view relativePath) {
    const auto [entry, added] = m_siblings.try_emplace(fs::path(relativePath).lexically_normal().generic_string());
    if (!added) return entry->second;
    const auto packed = m_packed.find(entry->first);
    const Bytes bytes = packed != m_packed.end() ? packed->second : openOnDisk(entry->first);
    return entry->second = netlens::isLfsPointer(bytes) ? Sibling{.isLfsPointer = true} : Sibling{bytes};
}

Bytes LoadContext::openOnDisk(const std::string& relativePath) const {
    Bytes bytes = peekOnDisk(relativePath);
    if (bytes.missing()) return bytes;
    LoadBudget::addFile(bytes.size());
    protectFromOutput((fs::path(m_folder) / relativePath).string());
    return bytes;
}

Bytes LoadContext::peekOnDisk(const std::string& relativePath) const {
    if (m_path.empty() || relativePath.empty() || !leadsBelow(relativePath)) return {};
    const fs::path file = fs::path(m_folder) / relativePath;
    if (!isBesideModel(file, m_path, m_folder)) return {};
    try {
        return openFileForEachRead(file.string());
    } catch (const Error&) {
        return {};
    }
}

} // namespace netlens
