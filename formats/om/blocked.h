#pragma once

#include "core/model/model.h"

namespace netlens::om {

/// A constant's elements in its original shape, without the padding of its blocks. Throws `Error` for a layout that is
/// not known, or that does not fit the shapes.
[[nodiscard]] Tensor originalTensor(const Model& model, ValueId value);

} // namespace netlens::om
