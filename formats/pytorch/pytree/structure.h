#pragma once

#include "core/io/json.h"
#include "core/model/builder.h"

namespace netlens::pytree {

/// Gives the graph the attributes that say how its flat inputs and outputs nest, as Python would write them:
/// "((input_0,), {mask: input_1})". A spec is PyTorch's JSON or an older notation; anything else is kept as it is.
void addStructures(GraphId graph, std::string_view inputSpec, std::string_view outputSpec, ModelBuilder& builder);

/// Names the user's outputs in the graph's signature by their places in the dicts and tuples that it returns, if the
/// spec has a leaf for each. `namedTuples` has the fields of each such class, and may be null.
void nameOutputs(GraphId graph, std::string_view outputSpec, Json namedTuples, ModelBuilder& builder);

} // namespace netlens::pytree
