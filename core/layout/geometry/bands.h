#pragma once

#include "core/layout/geometry/layers.h"
#include "core/layout/graphviz/piece.h"

namespace netlens {

/// A connected part of a band.
struct Cluster {
    std::vector<std::uint32_t> slots; ///< ascending
    std::vector<int> middles;         ///< of those, relative to each other
    Message request;                  ///< the piece for Graphviz; empty for a plain chain, whose middles are set
    bool hasPorts = false;            ///< holds an open group, so that it cannot be mirrored
};

/// Consecutive rows, whose clusters are placed alone and then set side by side.
struct Band {
    std::uint32_t firstRow = 0;
    /// Its first row has one slot, which is also the last of the band before: such a cut leaves no seam at all.
    bool sharesFirstRow = false;
    std::vector<Cluster> clusters;
};

/// Cuts at every row that has a single slot, and at thin places wherever a cluster would otherwise have more than
/// `budget` slots and links. With a budget of 0 nothing needs Graphviz. Side lanes are left out.
[[nodiscard]] std::vector<Band> cutIntoBands(const Layers& layers, std::size_t budget);

} // namespace netlens
