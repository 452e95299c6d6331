#pragma once

#include "core/analysis/runs/recording.h"

namespace netlens {

/// Lays tensors on the values that their names lead to, as docs/activations.md describes it, in the graph of which
/// they name the most. Throws `Cancelled`.
[[nodiscard]] Recording placeByNames(const std::shared_ptr<const Model>& arrays, const Model& model,
                                     const Progress& progress);

} // namespace netlens
