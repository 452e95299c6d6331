#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

namespace netlens::executorch {

/// Reads a bundled program: the program within, and its test cases as example tensors. Throws `Error`.
void readBundle(const Bytes& file, LoadContext& context, ModelBuilder& builder);

} // namespace netlens::executorch
