#pragma once

#include "core/model/builder.h"

namespace netlens::numpy {

constexpr std::string_view kMagic = "\x93NUMPY";

/// The content of an .npy file as a tensor with that name. Reads only the header. Throws `Error`.
[[nodiscard]] Tensor readArray(const Bytes& file, std::string_view name, ModelBuilder& builder);

} // namespace netlens::numpy
