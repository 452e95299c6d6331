#include "core/report/report.h"

#include <map>

namespace netlens {

std::vector<std::string> Report::warnings() const {
    std::map<std::string_view, std::vector<TensorId>> byReason;
    for (TensorId id = 0; id < findings.size(); ++id) {
        if (!findings[id].failure.empty()) byReason[findings[id].failure].push_back(id);
    }
    std::vector<std::string> all = model.warnings;
    for (const auto& [reason, tensors] : byReason) {
        const std::string name = elided(model.tensors[tensors.front()].name, 200);
        all.push_back(tensors.size() == 1
                          ? Text::tr("No statistics for “{0}”: {1}", name, reason)
                          : Text::tr("No statistics for “{0}” and {1} more: {2}", name, tensors.size() - 1, reason));
    }
    return all;
}

} // namespace netlens
