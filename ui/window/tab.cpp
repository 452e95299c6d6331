#include "ui/window/tab.h"

#include "ui/canvas/graph_view.h"
#include "ui/window/loading.h"

#include <filesystem>

namespace netlens::ui {

void Tab::releaseDiagrams() const {
    for (const GraphView* each : findChildren<GraphView*>()) releaseInBackground(each->diagram());
}

std::string absolutePathOf(const std::string& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    return error ? path : absolute.lexically_normal().generic_string();
}

} // namespace netlens::ui
