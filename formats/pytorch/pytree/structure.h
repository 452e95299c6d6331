#pragma once

#include "core/model/builder.h"

namespace netlens::pytree {

/// Gives the graph the attributes that say how its flat inputs and outputs nest, as Python would write them:
/// "((input_0,), {mask: input_1})". A spec is PyTorch's JSON or an older notation; anything else is kept as it is.
void addStructures(GraphId graph, std::string_view inputSpec, std::string_view outputSpec, ModelBuilder& builder);

} // namespace netlens::pytree
