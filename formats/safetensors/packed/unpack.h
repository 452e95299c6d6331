#pragma once

#include "core/io/json.h"
#include "core/model/builder.h"

namespace netlens::safetensors {

/// Replaces the codes and scales of each packed weight among `tensors` with one tensor of its real numbers, which are
/// decoded as they are read. What it replaces goes into the model as that tensor's parts. `config` is the model's
/// `quantization_config`, and may be null. What does not fit a known scheme stays as it is.
void unpackWeights(std::vector<Tensor>& tensors, Json config, ModelBuilder& builder);

} // namespace netlens::safetensors
