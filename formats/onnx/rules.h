#pragma once

#include "core/operations/table.h"

namespace netlens::onnx {

/// The rows of ONNX's operator table that are neutral operations or have rules. They infer no shapes.
[[nodiscard]] ops::OperatorRows operationRows();

} // namespace netlens::onnx
