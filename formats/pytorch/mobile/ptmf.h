#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

namespace netlens::mobile {

/// Reads a mobile flatbuffer: from its source text if it has that, else from its bytecode. Throws `Error`.
void readFlatbuffer(const Bytes& bytes, Progress& progress, ModelBuilder& builder);

} // namespace netlens::mobile
