#pragma once

#include "core/io/format.h"

namespace netlens::mobile {

/// PyTorch's mobile flatbuffer, and zips for the lite interpreter that have no source.
[[nodiscard]] std::unique_ptr<Format> makeFormat();

} // namespace netlens::mobile
