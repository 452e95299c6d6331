#include "ui/window/tab.h"

#include <filesystem>

namespace netlens::ui {

std::string absolutePathOf(const std::string& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    if (error) return path;
    // A folder may be named with a slash at its end.
    const std::filesystem::path normal = absolute.lexically_normal();
    return (normal.has_filename() ? normal : normal.parent_path()).generic_string();
}

} // namespace netlens::ui
