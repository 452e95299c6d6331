#pragma once

#include "core/model/operator.h"

namespace netlens::executorch {

/// How to count an operator's FLOPs, by its name without "XNN"; null if it has no convolution or matrix product.
[[nodiscard]] const OperatorRules* xnnOperatorRules(std::string_view name);

} // namespace netlens::executorch
