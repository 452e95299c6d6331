#pragma once

#include "core/io/source.h"

namespace netlens {

/// One sentence on what a file that holds no model is instead. For a damaged archive it throws that as an `Error`.
[[nodiscard]] std::string refusalCause(const Source& source);

} // namespace netlens
