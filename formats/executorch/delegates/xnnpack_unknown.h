#pragma once

#include "formats/executorch/delegates/inner_graph.h"

#include <map>

namespace netlens::executorch {

/// The fields of each node whose operator is unknown, by the node's index. A field is the index of the value that it
/// would name if it were an id, or `kNone`.
using UnknownXnnFields = std::map<std::size_t, std::vector<std::uint32_t>>;

/// Guesses the inputs and the output of those nodes from how the rest of the graph uses its values. A table does not
/// tell ids from other numbers, so a doubtful edge is left out.
void wireUnknownXnnNodes(InnerGraph& graph, const UnknownXnnFields& unknown);

} // namespace netlens::executorch
