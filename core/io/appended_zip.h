#pragma once

#include "core/io/archive.h"

namespace netlens {

/// The entries of a zip that was appended to a file of another kind, under their whole names. Empty if the file does
/// not end in one. Throws `Error` if it is damaged.
[[nodiscard]] std::vector<Archive::Entry> appendedZipEntries(const Bytes& file);

} // namespace netlens
