#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"

namespace netlens {

/// The operators of which a compiler made the node, its own among them. Empty if nothing was fused into it.
[[nodiscard]] std::vector<std::string_view> fusedOperatorsOf(const Model& model, const Node& node);

/// The nodes that were made of the same operators.
struct FusionGroup {
    std::vector<std::string_view> operators;
    std::vector<NodeId> nodes;
};

/// The commonest first. Safe on any thread. Throws `Cancelled`.
[[nodiscard]] std::vector<FusionGroup> summarizeFusions(const Model& model, GraphId graph, Progress& progress);

} // namespace netlens
