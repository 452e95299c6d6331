#pragma once

#include "formats/tflite/file.h"

#include <map>

namespace netlens::tflite {

/// Adds the model's sections, and to its inputs and outputs what the metadata says of them. `roots` are the top-level
/// graphs, by the subgraphs' indices. A damaged part only causes a warning.
void addMetadata(const File& file, const std::map<std::size_t, GraphId>& roots, ModelBuilder& builder);

} // namespace netlens::tflite
