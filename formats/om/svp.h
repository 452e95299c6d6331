#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

namespace netlens::om {

/// Adds the graph of a `PICO` file. Its weights are mixed with code, so it has no tensors.
void readSvp(const Bytes& bytes, Progress& progress, ModelBuilder& builder);

} // namespace netlens::om
