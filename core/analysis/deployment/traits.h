#pragma once

#include "core/analysis/deployment/operators.h"

namespace netlens {

/// Printable values by their translated names.
using Traits = std::map<std::string, std::string>;

/// What a backend may accept or refuse a node by: its types, and the arguments of its neutral operation. With
/// `asStored`, the node's own attributes replace those arguments; they compare only among nodes of the same operator.
[[nodiscard]] Traits traitsOf(const Model& model, const Node& node, const DerivedWeights& weights, bool asStored);

} // namespace netlens
