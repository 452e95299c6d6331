#pragma once

#include "core/io/format.h"

namespace netlens::executorch {

/// Programs (.pte), bundled programs (.bpte) and data files (.ptd).
[[nodiscard]] std::unique_ptr<Format> makeFormat();

} // namespace netlens::executorch
