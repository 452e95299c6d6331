#pragma once

#include "core/model/model.h"

namespace netlens {

/// The stored tensor that a value always is, or `kNone`. An input of a loop's body is not the weight that it is bound
/// to, which is only what it starts as.
[[nodiscard]] TensorId constantOf(const Model& model, ValueId value);

} // namespace netlens
