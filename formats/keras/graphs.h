#pragma once

#include "core/base/progress.h"
#include "formats/keras/layers.h"

namespace netlens::keras {

/// Adds a model's graph, with a node for each call of a layer and a subgraph for each call of a nested model.
void addModelGraph(const Layer& model, Progress& progress, ModelBuilder& builder);

} // namespace netlens::keras
