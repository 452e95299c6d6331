#pragma once

#include "core/model/operator.h"

namespace netlens::onnx {

/// How to count an operator's FLOPs, by its name without the domain; null if it is no convolution or matrix product.
[[nodiscard]] const OperatorRules* operatorRules(std::string_view name);

} // namespace netlens::onnx
