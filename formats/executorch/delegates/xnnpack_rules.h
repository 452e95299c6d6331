#pragma once

#include "core/operations/table.h"

namespace netlens::executorch {

/// XNNPACK's operators as neutral operations, by their names without "XNN".
[[nodiscard]] const ops::OperatorTable& xnnOperatorTable();

} // namespace netlens::executorch
