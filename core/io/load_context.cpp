#include "core/io/load_context.h"

#include "core/base/load_budget.h"
#include "core/io/file.h"
#include "core/io/output_file.h"

#include <algorithm>
#include <filesystem>

namespace netlens {
namespace {

namespace fs = std::filesystem;

fs::path folderOf(const std::string& path) {
    return fs::absolute(path).parent_path();
}

bool liesIn(const fs::path& file, const fs::path& folder) {
    return !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// Links are followed before judging. In a Hugging Face cache the model and its partners are all links into one
/// `blobs` folder, so that folder counts as the model's too.
bool isBesideModel(const fs::path& file, const std::string& model) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    const fs::path realFolder = fs::canonical(model, error).parent_path();
    return liesIn(real, fs::canonical(folderOf(model), error)) ||
           (realFolder.filename() == "blobs" && real.parent_path() == realFolder);
}

} // namespace

bool LoadContext::isPicked(std::string_view file) const {
    return std::ranges::find(m_picks, file) != m_picks.end();
}

std::string LoadContext::fileName() const {
    return fs::path(m_path).filename().string();
}

std::vector<std::string> LoadContext::siblingNames() const {
    std::vector<std::string> names;
    if (m_path.empty()) return names;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folderOf(m_path), error)) {
        if (entry.is_regular_file(error)) names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

Bytes LoadContext::openSibling(std::string_view relativePath) {
    if (relativePath.find('\0') != std::string_view::npos) return {};
    const fs::path relative = fs::path(relativePath).lexically_normal();
    if (relative.empty() || relative.has_root_path() || *relative.begin() == "..") return {};
    const auto [entry, added] = m_siblings.try_emplace(relative.generic_string());
    if (!added || m_path.empty()) return entry->second;
    const fs::path file = folderOf(m_path) / relative;
    if (isBesideModel(file, m_path)) {
        try {
            entry->second = openFileForEachRead(file.string());
            LoadBudget::addFile(entry->second.size());
            protectFromOutput(file.string());
        } catch (const Error&) {
            return {};
        }
    }
    return entry->second;
}

} // namespace netlens
