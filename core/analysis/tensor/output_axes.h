#pragma once

#include "core/model/model.h"

namespace netlens {

/// By tensor: whether it is a matrix that a layer reads as [inputs, outputs].
[[nodiscard]] std::vector<bool> matricesWithOutputsLast(const Model& model);

} // namespace netlens
