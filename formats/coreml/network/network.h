#pragma once

#include "formats/coreml/features.h"
#include "formats/coreml/read_context.h"
#include "formats/coreml/schema.h"

namespace netlens::coreml {

/// Adds the graph of any of the three kinds of neural network.
[[nodiscard]] GraphId readNetwork(const Message& network, const Kind& kind, const Interface& declared,
                                  ReadContext& context);

} // namespace netlens::coreml
