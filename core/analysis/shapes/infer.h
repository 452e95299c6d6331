#pragma once

#include "core/analysis/shapes/inputs.h"
#include "core/base/progress.h"
#include "core/model/model.h"

#include <span>

namespace netlens {

/// Whether any of the model's operators has a rule for its shapes.
[[nodiscard]] bool canInferShapes(const Model& model);

/// Whether a result that is used has no shape, a size that is not known, or one with a name that no input has.
[[nodiscard]] bool leavesShapesOpen(const Model& model);

/// A copy of `model`, with the same ids, in which more values have types; those have `Type::inferred` set.
/// Subgraphs have `Graph::runs` where that is certain.
///
/// It works through all top-level graphs, or through `root` and the others whose inputs the file describes. An input
/// has the type that `inputs` gives it, else the one in the file, else that of the example that the graph was traced
/// with. Inputs left without a shape, and the first node that cannot take its arguments, become warnings. Pass the
/// model as it was loaded, not an earlier result. Safe on any thread. Throws `Error` if `inputs` names no input or
/// contradicts the file's types or ranges.
[[nodiscard]] std::shared_ptr<const Model> inferShapes(const Model& model, std::span<const InputSpec> inputs,
                                                       Progress& progress, GraphId root = kNone);

/// `inferShapes` with no inputs given, if the file describes a graph's inputs and leaves some shapes open. Else, and if
/// that fails, `model` itself. Throws only `Cancelled`.
[[nodiscard]] std::shared_ptr<const Model> withEvidentShapes(std::shared_ptr<const Model> model, Progress& progress);

} // namespace netlens
