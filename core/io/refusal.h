#pragma once

#include "core/io/source.h"

namespace netlens {

/// One sentence on what a file that holds no model is instead. For a damaged archive it throws that as an `Error`.
[[nodiscard]] std::string refusalCause(const Source& source);

/// Whether this is the small text that Git leaves in place of a large file that was not fetched.
[[nodiscard]] bool isLfsPointer(const Bytes& file);
/// The sentence that explains such a pointer to the user.
[[nodiscard]] std::string lfsPointerCause();
/// The same, after a sentence that the file `name` is not shown.
[[nodiscard]] std::string lfsPointerNotShown(std::string_view name);

} // namespace netlens
