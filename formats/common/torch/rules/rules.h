#pragma once

#include "core/model/operator.h"

namespace netlens::torch {

/// The shape and FLOPs rules of an operator, by its name without the overload; null if there are none.
[[nodiscard]] const OperatorRules* operatorRules(std::string_view name);

} // namespace netlens::torch
