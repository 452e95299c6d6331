#pragma once

#include "core/base/bytes.h"

#include <string>

namespace netlens {

/// The bytes of a regular file, read by position and never through a memory map: a training job may overwrite the file
/// at any moment. After that, reads throw `FileChanged`. Throws `Error` if the file cannot be opened.
[[nodiscard]] Bytes openFile(const std::string& path);

/// The same, but holds no descriptor between reads: a model may have a file for each of thousands of tensors. Reads
/// also throw `FileChanged` once `path` names another file, or none.
[[nodiscard]] Bytes openFileForEachRead(const std::string& path);

} // namespace netlens
