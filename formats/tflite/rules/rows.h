#pragma once

#include "formats/common/rules/tensors.h"

// TensorFlow Lite's operators as neutral operations. Images have their channels last.
namespace netlens::tflite {

[[nodiscard]] ops::OperatorRows layerRows();
[[nodiscard]] ops::OperatorRows elementRows();
[[nodiscard]] ops::OperatorRows layoutRows();
[[nodiscard]] ops::OperatorRows controlRows();

/// The rules of an operator that may have a `fused_activation_function`.
[[nodiscard]] OperatorRules withFusedActivation(const OperatorRules& plain);

} // namespace netlens::tflite
