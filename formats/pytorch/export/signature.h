#pragma once

#include "formats/pytorch/export/graph.h"

namespace netlens::pytorch {

/// Gives a top-level graph, which has been read, its signature and the user's inputs and outputs.
void readSignature(Json signature, GraphReader& graph, ModelBuilder& builder);

} // namespace netlens::pytorch
