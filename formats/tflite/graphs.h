#pragma once

#include "formats/tflite/file.h"

#include <map>

namespace netlens::tflite {

struct Graphs {
    std::map<std::size_t, GraphId> roots; ///< by the subgraphs' indices
    bool hasUnknownOptions = false;
};

/// Adds a top-level graph for each subgraph that has a signature or no caller, with a copy of each that it calls.
[[nodiscard]] Graphs readGraphs(const File& file, LoadContext& context, ModelBuilder& builder);

} // namespace netlens::tflite
