#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

#include <map>

namespace netlens::tensorflow {

using TensorsByKey = std::map<std::string_view, TensorId>;

/// Adds the tensors that a checkpoint's index lists, named by their keys. Their data lies in the files beside the model
/// whose names start with `prefix`.
[[nodiscard]] TensorsByKey readCheckpoint(const Bytes& index, std::string_view prefix, LoadContext& context,
                                          ModelBuilder& builder);

/// For a checkpoint that is opened by itself: a box for each object that has variables.
void addCheckpointTree(const TensorsByKey& tensors, ModelBuilder& builder);

} // namespace netlens::tensorflow
