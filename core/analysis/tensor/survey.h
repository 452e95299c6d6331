#pragma once

#include "core/analysis/tensor/health.h"
#include "core/model/weights.h"

namespace netlens {

/// The tensors that users see listed: all but the parts of other tensors.
[[nodiscard]] std::vector<TensorId> listedTensors(const Model& model);

/// The parameters and bytes of all listed tensors.
[[nodiscard]] WeightTotals totalsOfModel(const Model& model);

/// What reading one tensor gave: figures, or why there are none.
struct TensorFindings {
    std::optional<Statistics> statistics;
    std::vector<Number> head; ///< the first four elements, unless they are complex
    std::string failure;
    std::optional<Health> health; ///< of a dense weight, where `computeHealth` gives one
};

/// Reads every listed tensor as it is stored; the result is indexed by `TensorId`. A tensor that cannot be read costs
/// only its own figures. Throws `FileChanged` or `Cancelled`.
[[nodiscard]] std::vector<TensorFindings> surveyTensors(const Model& model, Progress& progress);

} // namespace netlens
