#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

namespace netlens::executorch {

/// Reads a .pte program: a graph for each method, and the sections that sum them up. Throws `Error`.
void readProgram(const Bytes& file, LoadContext& context, ModelBuilder& builder);

} // namespace netlens::executorch
