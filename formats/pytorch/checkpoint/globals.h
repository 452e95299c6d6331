#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/pickle/pickle.h"

namespace netlens::pytorch {

/// Lists what Python would import to load the file, with a mark on all but the tensors, layers and containers of torch,
/// numpy and Python. The marked ones come first.
void addGlobalsSection(const std::set<pickle::Global>& globals, ModelBuilder& builder);

} // namespace netlens::pytorch
