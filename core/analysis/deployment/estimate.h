#pragma once

#include "core/analysis/deployment/memory.h"

namespace netlens {

/// The part of `memoryUseOf` for a graph with no plan. It leaves `arenas` empty.
[[nodiscard]] MemoryUse estimateMemory(const Model& model, GraphId graph, Progress& progress);

} // namespace netlens
