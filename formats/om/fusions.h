#pragma once

#include "core/operations/table.h"

namespace netlens::om {

/// `rows`, with rules that read the property `kFusedFrom`.
[[nodiscard]] ops::OperatorRows withFusions(ops::OperatorRows rows);

} // namespace netlens::om
