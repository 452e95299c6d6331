#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

namespace netlens::pytorch {

struct Program {
    GraphId graph = kNone;
    Str torchVersion;  ///< empty before 2.5
    Attributes facts;  ///< versions, dialect, guards
    Attributes ranges; ///< of the symbolic sizes
};

/// Reads the JSON of one ExportedProgram, a part at a time. Its weights have no tensors yet. Throws `Error`.
[[nodiscard]] Program readProgram(const Bytes& json, std::string_view name, Progress& progress, ModelBuilder& builder);

} // namespace netlens::pytorch
