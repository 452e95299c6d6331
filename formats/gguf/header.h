#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

namespace netlens::gguf {

/// What one file says before its data.
struct Header {
    std::uint32_t version = 0;
    bool bigEndian = false;
    /// A long array is a record of its length, its first items and its bytes.
    Attributes metadata;
    std::vector<Tensor> tensors; ///< with their dimensions in row-major order
};

/// Throws `Error` if the header is damaged or the file is shorter than it says.
[[nodiscard]] Header readHeader(const Bytes& file, const Progress& progress, ModelBuilder& builder);

/// The value of a key, if it is there and is a `T`.
template <typename T>
[[nodiscard]] std::optional<T> valueOfKey(const Attributes& metadata, std::string_view key) {
    const T* value = attributeAs<T>(metadata, key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

} // namespace netlens::gguf
