#include "tests/support/multi_file_models.h"

#include "tests/support/files.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace netlens::test {

std::vector<ArchiveFiles> modelsOfSeveralFiles(const std::string& folder) {
    std::map<std::string, ArchiveFiles> byStem;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        const std::string name = entry.path().lexically_relative(folder).generic_string();
        byStem[name.substr(0, name.find_first_of("./"))].emplace_back(name, readFile(entry.path().string()));
    }
    std::vector<ArchiveFiles> models;
    for (auto& [stem, files] : byStem) {
        std::ranges::sort(files);
        if (files.size() > 1) models.push_back(std::move(files));
    }
    return models;
}

} // namespace netlens::test
