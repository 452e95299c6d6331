#include "ui/window/tab.h"

#include <filesystem>

namespace netlens::ui {

std::string absolutePathOf(const std::string& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    return error ? path : absolute.lexically_normal().generic_string();
}

} // namespace netlens::ui
