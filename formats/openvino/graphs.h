#pragma once

#include "formats/openvino/weights.h"

namespace netlens::openvino {

/// Adds the graph of a `net` element, with the bodies of its loops and branches.
void readNet(pugi::xml_node net, WeightReader& weights, Progress& progress, ModelBuilder& builder);

} // namespace netlens::openvino
