#pragma once

#include "core/model/dtype.h"

namespace netlens::onnx {

/// The element type with this number, as in tensors and in the `to` of `Cast`. Has no name if the number is unknown.
[[nodiscard]] DType dtypeNumbered(std::int64_t number);

/// ONNX's number for an element type; 0 if ONNX has no such type.
[[nodiscard]] std::int32_t numberOfDtype(const DType& dtype);

} // namespace netlens::onnx
