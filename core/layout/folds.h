#pragma once

#include "core/layout/hierarchy/hierarchy.h"

#include <climits>
#include <optional>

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

/// A small model unfolded; a large one folded to about a screenful.
[[nodiscard]] Folds overviewFolds(const Hierarchy& hierarchy);

/// The folds of `from` carried over to another hierarchy of the same model, or of its next version.
[[nodiscard]] Folds carryFolds(const Hierarchy& from, const Folds& folds, const Hierarchy& to);

/// The element itself, or the outermost closed group around it.
[[nodiscard]] ElementId visibleElement(const Hierarchy& hierarchy, const Folds& folds, ElementId element);

} // namespace netlens
