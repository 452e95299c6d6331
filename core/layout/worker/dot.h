#pragma once

#include "core/layout/graphviz/piece.h"

namespace netlens {

/// Each column's x, or no numbers if Graphviz reported an error. For one thread only: Graphviz keeps global state.
[[nodiscard]] Message placeWithGraphviz(const Piece& piece);

} // namespace netlens
