#pragma once

#include "core/layout/geometry/layers.h"

namespace netlens {

/// Weighs the links, and joins the slots into strands, in no particular order. The links' offsets must still be from
/// the children's middles.
void formStrands(Layers& layers);

/// Moves strands outwards from the spine, in their order, until no two slots of a row overlap.
void separateStrands(Layers& layers);

/// Sets every strand as near to the spine as its order allows. It is a quick estimate of where Graphviz will put it.
void packStrands(Layers& layers);

} // namespace netlens
