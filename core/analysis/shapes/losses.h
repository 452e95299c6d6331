#pragma once

#include "core/model/model.h"

#include <span>

// Where inference stopped, and why.
namespace netlens {

namespace shapes {

class Interpreter;

/// The inputs of these top-level graphs that lack sizes, and then the nodes at which sizes were lost, in the file's
/// order. What only follows from one of those is left out.
[[nodiscard]] std::vector<ShapeLoss> findLosses(const Interpreter& interpreter, std::span<const GraphId> roots);

} // namespace shapes

/// Those of `Model::shapeLosses` that are in one top-level graph.
[[nodiscard]] std::vector<ShapeLoss> lossesIn(const Model& model, GraphId root);
/// The name of the node at which sizes were lost, or else that of the value.
[[nodiscard]] Str nameOfLoss(const Model& model, const ShapeLoss& loss);
/// A translated sentence.
[[nodiscard]] std::string describeCause(ShapeLoss::Cause cause);
/// The cause as docs/json.md spells it.
[[nodiscard]] std::string_view keyOfCause(ShapeLoss::Cause cause);

} // namespace netlens
