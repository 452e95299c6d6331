#pragma once

#include "core/model/model.h"

#include <algorithm>

namespace netlens::ui {

/// What had `id` and `name` in another version of a model: the same id if it still has that name, else the first of
/// that name, else `kNone`.
template <typename Item>
[[nodiscard]] std::uint32_t findNamesake(const std::vector<Item>& items, std::uint32_t id, std::string_view name) {
    const auto named = [&](const Item& item) { return std::string_view(item.name) == name; };
    if (id < items.size() && named(items[id])) return id;
    const auto found = name.empty() ? items.end() : std::ranges::find_if(items, named);
    return found == items.end() ? kNone : static_cast<std::uint32_t>(found - items.begin());
}

/// Likewise among the top-level graphs, of which two may share a name or have none.
[[nodiscard]] inline GraphId findNamesakeRoot(const Model& model, GraphId id, std::string_view name) {
    GraphId found = kNone;
    for (const GraphId root : model.roots) {
        if (std::string_view(model.graphs[root].name) == name && (found == kNone || root == id)) found = root;
    }
    return found;
}

} // namespace netlens::ui
