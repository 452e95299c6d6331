#pragma once

#include "core/model/dtype.h"

namespace netlens::onnx {

/// The element type with this number, as in tensors and in the `to` of `Cast`. Has no name if the number is unknown.
[[nodiscard]] DType dtypeNumbered(std::int64_t number);

} // namespace netlens::onnx
