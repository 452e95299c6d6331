#pragma once

#include "core/base/progress.h"
#include "core/model/lifting.h"

namespace netlens {

/// Finds what a top-level graph means, from its neutral operations. It takes linear time, and of the weights reads only
/// a few numbers. What it is not sure of stays a unit of one stored node. Safe on any thread. Throws `Cancelled`.
[[nodiscard]] std::shared_ptr<const Lifting> lift(const Model& model, GraphId graph, Progress& progress);

} // namespace netlens
