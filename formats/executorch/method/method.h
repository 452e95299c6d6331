#pragma once

#include "formats/executorch/delegates/delegates.h"
#include "formats/executorch/method/stored_tensors.h"
#include "formats/executorch/summary.h"

namespace netlens::executorch {

/// Adds an execution plan as a top-level graph, with its signature and memory plan. Throws `Error`.
GraphId readMethod(const pte::ExecutionPlan& table, StoredTensors& stored, Delegates& delegates, Summary& summary,
                   Reading& reading);

} // namespace netlens::executorch
