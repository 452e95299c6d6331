#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/terms/computation.h"

namespace netlens::compare {

/// Two paired terms of which not all is known still compute the same if their nodes have the same operator and
/// attributes. Adds the attributes that differ to `changes`, and returns why the terms may differ in more: empty if
/// they cannot.
[[nodiscard]] std::string compareDoubts(const std::array<const Model*, 2>& models,
                                        const std::array<const terms::Term*, 2>& terms, std::vector<Change>& changes);

} // namespace netlens::compare
