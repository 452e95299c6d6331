#pragma once

#include "core/base/bytes.h"

#include <string_view>

// LevelDB's sorted table, which a checkpoint's index is.
namespace netlens::tensorflow {

/// By the magic number at its end.
[[nodiscard]] bool isTable(const Bytes& file);

/// Visits each key and its value, in order. Throws `Error` if the table is damaged.
void readTable(const Bytes& file, const std::function<void(std::string_view key, std::string_view value)>& visit);

} // namespace netlens::tensorflow
