#pragma once

#include "core/model/operator.h"

namespace netlens::executorch {

/// An operator's shape and FLOPs rules, by its name without "XNN"; null if it has none.
[[nodiscard]] const OperatorRules* xnnOperatorRules(std::string_view name);

} // namespace netlens::executorch
