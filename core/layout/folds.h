#pragma once

#include "core/layout/hierarchy/hierarchy.h"

#include <climits>
#include <optional>
#include <unordered_map>

namespace netlens {

/// For each element of a hierarchy, whether it is an open group. The root is always open; a group inside a closed one
/// remembers its state.
using Folds = std::vector<bool>;

/// How many levels of groups to open; nothing leaves the choice to `overviewFolds`.
using Expansion = std::optional<int>;
constexpr int kExpandAll = INT_MAX;

/// Reads "all", "none" or a depth; nothing if it is none of those.
[[nodiscard]] Expansion parseExpansion(std::string_view text);

[[nodiscard]] Folds foldsFor(const Hierarchy& hierarchy, Expansion expansion);

/// Opens only the groups that hold nearly all nodes. `layOutOverview` goes on from there.
[[nodiscard]] Folds overviewFolds(const Hierarchy& hierarchy);

/// Whether each group is open, by `Element::key`. Unlike `Folds`, it stays valid without its hierarchy.
using SavedFolds = std::unordered_map<std::uint64_t, bool>;

[[nodiscard]] SavedFolds saveFolds(const Hierarchy& hierarchy, const Folds& folds);
/// For any hierarchy of the same model, or of a later version. A new group is open if all others were.
[[nodiscard]] Folds restoreFolds(const SavedFolds& saved, const Hierarchy& hierarchy);

/// The element itself, or the outermost closed group around it.
[[nodiscard]] ElementId visibleElement(const Hierarchy& hierarchy, const Folds& folds, ElementId element);

} // namespace netlens
