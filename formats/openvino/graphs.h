#pragma once

#include "core/io/load_context.h"
#include "formats/openvino/elements.h"

namespace netlens::openvino {

/// Adds the graph of a `net` element, with the bodies of its loops and branches.
void readNet(pugi::xml_node net, LoadContext& context, ModelBuilder& builder);

} // namespace netlens::openvino
