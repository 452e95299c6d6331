#pragma once

#include "core/base/progress.h"
#include "core/io/archive.h"
#include "core/model/builder.h"

namespace netlens::mobile {

/// Reads a zip for the lite interpreter from its bytecode, as one must when its source was stripped. Throws `Error`.
void readLiteArchive(const Archive& archive, Progress& progress, ModelBuilder& builder);

} // namespace netlens::mobile
