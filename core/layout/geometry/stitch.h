#pragma once

#include "core/layout/geometry/bands.h"

namespace netlens {

/// Sets the x of every slot outside the side lanes: each cluster goes as near as its neighbours allow to what feeds
/// it from the band above.
void stitchBands(Layers& layers, std::vector<Band>& bands);

} // namespace netlens
