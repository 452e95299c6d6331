#pragma once

#include <string_view>

// The two parts of the name of an archive's entry.
namespace netlens {

/// "a/b/" for "a/b/c"; empty if the name has no slash.
[[nodiscard]] inline std::string_view folderOfEntry(std::string_view name) {
    return name.substr(0, name.rfind('/') + 1);
}

/// "c" for "a/b/c"
[[nodiscard]] inline std::string_view fileOfEntry(std::string_view name) {
    return name.substr(folderOfEntry(name).size());
}

} // namespace netlens
