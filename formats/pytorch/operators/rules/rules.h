#pragma once

#include "core/operations/table.h"

namespace netlens::torch {

/// The rules of an operator, by its name as `operatorInfo` takes it; null if it has none.
[[nodiscard]] const OperatorRules* operatorRules(std::string_view name, std::int64_t version);

} // namespace netlens::torch
