#pragma once

#include "core/io/source.h"

namespace netlens {

/// One sentence on what a file that holds no model is instead. For a damaged archive it throws that as an `Error`.
[[nodiscard]] std::string refusalCause(const Source& source);

/// Whether this is the small text that Git leaves in place of a large file that was not fetched.
[[nodiscard]] bool isLfsPointer(const Bytes& file);
[[nodiscard]] std::string lfsPointerCause();

} // namespace netlens
