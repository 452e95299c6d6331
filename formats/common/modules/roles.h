#pragma once

#include "core/model/builder.h"

#include <span>

namespace netlens::modules {

/// For the tensors of one module that the file calls neither parameters nor buffers. Each is a parameter, unless by its
/// name or type it is a statistic, a mask, an index, a quantizer's scale, or the state of an optimizer or a generator.
/// Those that seem to be packed are marked as that.
void estimateRoles(std::span<const TensorId> tensors, ModelBuilder& builder);

} // namespace netlens::modules
