#pragma once

#include "core/model/builder.h"

#include <span>

namespace netlens::modules {

/// Sets `role` and `isPacked` for the tensors of one module, where the file does not tell parameters from buffers. Each
/// is a parameter, unless by its name or type it is a statistic, a mask, an index, a quantizer's scale, or the state of
/// an optimizer or a random number generator.
void estimateRoles(std::span<const TensorId> tensors, ModelBuilder& builder);

} // namespace netlens::modules
