#pragma once

#include "core/layout/geometry/layers.h"
#include "core/layout/graphviz/piece.h"

namespace netlens {

/// Consecutive rows that Graphviz places at once. Its first row is the last of the band before.
struct Band {
    std::vector<std::uint32_t> strands; ///< in the order of the piece's columns
    Message request;                    ///< the encoded `Piece`; empty if there is nothing to place, or too much
    Message xs;                         ///< Graphviz's answer; empty if it failed
};

/// Cuts the rows into bands that are small enough for Graphviz, at thin places. The strands must be packed.
[[nodiscard]] std::vector<Band> cutIntoBands(const Layers& layers);

/// Moves the strands to where Graphviz put them, and each band to where it meets the one before. Strands without an
/// answer stay packed.
void stitchBands(Layers& layers, const std::vector<Band>& bands);

} // namespace netlens
