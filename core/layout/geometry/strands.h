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

/// Where the sides of the frame are, in the coordinates of the strands.
struct FrameSides {
    int left = 0;
    int right = 0;
    int detailEnd = 0; ///< of the heading's detail, which lies where no line enters
};

[[nodiscard]] FrameSides sidesOf(const Layers& layers);

} // namespace netlens
