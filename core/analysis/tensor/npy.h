#pragma once

#include "core/analysis/tensor/progress_share.h"
#include "core/model/tensor.h"

namespace netlens {

/// Writes a dense tensor as NumPy's .npy, through `OutputFile`. A type that NumPy lacks becomes one that holds its
/// values exactly. Throws `Error` or `Cancelled`.
void writeNpy(const Tensor& tensor, const std::string& path, ProgressShare progress);

} // namespace netlens
