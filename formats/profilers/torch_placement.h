#pragma once

#include "core/analysis/runs/profile.h"
#include "formats/profilers/torch_calls.h"

namespace netlens::profilers {

/// Adds the times in `match.column` to `nodes` and their modules. A trace names modules by their classes and operators
/// by their kinds, so both are placed by their order. Throws `Cancelled`.
void placeTorchCalls(const TorchCalls& trace, const Model& model, std::vector<NodeId> nodes, ProfileMatch& match,
                     const Progress& progress);

} // namespace netlens::profilers
