#pragma once

#include "core/model/operator.h"

namespace netlens::om {

/// The `OperatorCatalog` of Ascend, HiAI and SVP.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version = 0);

/// Whether an operator's attribute is a note of the compiler's rather than an argument.
[[nodiscard]] bool isBookkeeping(std::string_view attribute);

} // namespace netlens::om
