#pragma once

#include "formats/executorch/delegates/delegates.h"
#include "formats/executorch/method/dataflow.h"
#include "formats/executorch/summary.h"

namespace netlens::executorch {

/// Turns all of a plan's instructions into nodes of `graph` and of its subgraphs, and leaves `flow` at the end.
void walkInstructions(const Plan& plan, GraphId graph, Dataflow& flow, Delegates& delegates, Summary& summary,
                      Reading& reading);

} // namespace netlens::executorch
