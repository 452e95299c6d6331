#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/terms/computation.h"

namespace netlens::compare {

/// Two paired terms that have a `Doubt` still compute the same if their nodes have the same operator and attributes.
/// Adds the attributes that differ to `changes`. Returns why the terms may differ in other ways, or an empty text if
/// they cannot.
[[nodiscard]] std::string compareDoubts(const std::array<const Model*, 2>& models,
                                        const std::array<const terms::Term*, 2>& terms, std::vector<Change>& changes);

} // namespace netlens::compare
