#pragma once

#include "formats/executorch/delegates/delegates.h"
#include "formats/executorch/method/dataflow.h"

// The nodes of the instructions that call something. Each reads and writes its slots.
namespace netlens::executorch {

[[nodiscard]] Node kernelNode(const Instruction& kernel, const Plan& plan, Dataflow& flow, Reading& reading);

/// A wrapper around the delegate's graph where that can be read, else a plain node.
[[nodiscard]] Node delegateNode(const Instruction& call, const Plan& plan, Dataflow& flow, Delegates& delegates,
                                Reading& reading);

/// Says which instruction the node is, and where in the source it came from.
void addOrigin(Node& node, Step step, const Instruction& instruction, Reading& reading);

} // namespace netlens::executorch
