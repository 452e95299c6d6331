#pragma once

#include "core/base/progress.h"
#include "core/io/archive.h"
#include "core/model/builder.h"

namespace netlens::torchscript {

/// Reads the zip of PyTorch 1.0 to 1.2, whose module tree is in model.json. Throws `Error` if that is damaged.
void readLegacyArchive(const Archive& archive, Progress& progress, ModelBuilder& builder);

} // namespace netlens::torchscript
