#pragma once

#include "core/model/operator.h"

namespace netlens::om {

/// How to count an operator's FLOPs; null if it is no convolution or matrix product that we know.
[[nodiscard]] const OperatorRules* operatorRules(std::string_view name);

} // namespace netlens::om
