#pragma once

#include "core/base/bytes.h"
#include "core/base/progress.h"

#include <map>
#include <string_view>
#include <vector>

namespace netlens {

/// A reader's only view of the world around the file.
class LoadContext {
public:
    /// With an empty `path` the model has no files beside it. `picks` are the user's answers to its `Choice`s.
    LoadContext(std::string path, Progress& progress, std::vector<std::string> picks = {})
        : m_path(std::move(path)), m_progress(progress), m_picks(std::move(picks)) {}

    [[nodiscard]] Progress& progress() const { return m_progress; }
    [[nodiscard]] bool isPicked(std::string_view file) const;

    /// The model's file name without its folder: for finding its partners, never for telling its format.
    [[nodiscard]] std::string fileName() const;
    /// The names of the files in the model's folder, sorted.
    [[nodiscard]] std::vector<std::string> siblingNames() const;
    /// A file in or below the model's folder, opened once. Missing if there is none, or if `relativePath` leads
    /// outside.
    [[nodiscard]] Bytes openSibling(std::string_view relativePath);
    /// Makes `openSibling` give these bytes, which were packed together with the model.
    void addSibling(std::string relativePath, Bytes bytes) {
        m_siblings.emplace(std::move(relativePath), std::move(bytes));
    }

private:
    std::string m_path;
    Progress& m_progress;
    std::vector<std::string> m_picks;
    std::map<std::string, Bytes, std::less<>> m_siblings;
};

} // namespace netlens
