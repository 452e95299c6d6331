#pragma once

#include "core/model/builder.h"

namespace netlens::gguf {

/// Gives a tensor that has its name, shape and byte order the type with ggml's number `type`, and its data from the
/// start of `rest`. If the size cannot be worked out, the data is the `room` bytes before the next tensor, and has no
/// numbers. Throws `Error` if `rest` is too short.
void setTypeAndData(Tensor& tensor, std::uint32_t type, const Bytes& rest, std::uint64_t room, ModelBuilder& builder);

} // namespace netlens::gguf
