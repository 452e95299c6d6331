#pragma once

#include "core/layout/geometry/layers.h"

namespace netlens {

/// Finishes the x of all slots: no two of a row overlap, passing lines run as straight as their neighbours allow, and
/// side lanes lie beside everything else. Returns the slots of each row from left to right, indexed as `slots` is.
[[nodiscard]] std::vector<std::uint32_t> settleLanes(Layers& layers);

} // namespace netlens
