#pragma once

#include "core/io/source.h"

namespace netlens::unsupported {

/// The name of the well-known format that a file has, of those that netlens does not read; else empty.
[[nodiscard]] std::string_view nameOfFormat(const Source& source);

} // namespace netlens::unsupported
