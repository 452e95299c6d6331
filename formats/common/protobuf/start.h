#pragma once

#include "core/io/source.h"

namespace netlens::protobuf {

/// The first few thousand bytes, for a matcher whose search for fields should not walk through a whole file.
[[nodiscard]] inline Source startOf(const Source& file) {
    constexpr std::size_t kStart = 4096;
    return Source(Bytes::owning(std::string(file.head().substr(0, kStart))));
}

} // namespace netlens::protobuf
