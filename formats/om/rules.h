#pragma once

#include "core/operations/table.h"

namespace netlens::om {

/// The rows of the operator table that are neutral operations or have rules. Their operands have
/// the shapes that the model's author gave them.
[[nodiscard]] ops::OperatorRows operationRows();

} // namespace netlens::om
