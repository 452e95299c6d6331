#pragma once

#include "core/operations/table.h"

// The rows of ONNX's operator table. A name has its domain, unless that is the default one.
namespace netlens::onnx::rules {

[[nodiscard]] ops::OperatorRows layerRows();
[[nodiscard]] ops::OperatorRows attentionRows();
[[nodiscard]] ops::OperatorRows imageRows();
[[nodiscard]] ops::OperatorRows elementRows();
[[nodiscard]] ops::OperatorRows layoutRows();
[[nodiscard]] ops::OperatorRows indexingRows();
[[nodiscard]] ops::OperatorRows controlRows();
[[nodiscard]] ops::OperatorRows sequenceRows();
[[nodiscard]] ops::OperatorRows quantizedRows();
[[nodiscard]] ops::OperatorRows otherRows();

} // namespace netlens::onnx::rules
