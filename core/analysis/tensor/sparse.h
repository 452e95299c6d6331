#pragma once

#include "core/analysis/tensor/progress_share.h"
#include "core/model/model.h"

namespace netlens {

/// The stored elements of a sparse tensor of any layout, held in memory.
struct SparseElements {
    std::vector<std::uint64_t> positions; ///< row-major in the dense tensor; ascending, each once
    Tensor values;                        ///< one for each position; duplicate entries are added up
};

/// Throws `Error` if the parts do not fit each other or the shape, or `Cancelled`.
[[nodiscard]] SparseElements readSparse(const Model& model, const Tensor& tensor, ProgressShare progress);

/// The whole tensor, whose zeros take no memory.
[[nodiscard]] Tensor densified(const std::shared_ptr<const SparseElements>& elements, std::vector<std::int64_t> shape);

} // namespace netlens
