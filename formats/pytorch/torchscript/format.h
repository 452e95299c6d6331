#pragma once

#include "core/io/format.h"

namespace netlens::torchscript {

/// The zips of `torch.jit.save`, old and new, and those for the lite interpreter that have their source.
[[nodiscard]] std::unique_ptr<Format> makeFormat();

} // namespace netlens::torchscript
