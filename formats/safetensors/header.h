#pragma once

#include "core/base/progress.h"
#include "core/model/builder.h"

namespace netlens::safetensors {

struct Header {
    std::vector<Tensor> tensors;
    Attributes metadata;
};

[[nodiscard]] bool startsWithHeader(std::string_view head);

/// Throws `Error` if the header is damaged or the file is shorter than it says. One damaged entry costs a warning.
[[nodiscard]] Header readHeader(const Bytes& file, Progress& progress, ModelBuilder& builder);

} // namespace netlens::safetensors
