#pragma once

#include "formats/common/layers/weights.h"

namespace netlens::ncnn {

/// Takes the arrays of a layer of this type from the .bin file, and adds a port to the node for each.
void addWeights(std::string_view type, Node& node, layers::ArrayStream& stream, ModelBuilder& builder);

/// The sizes that an `Input` or a `MemoryData` gives, the outermost first.
[[nodiscard]] std::vector<std::int64_t> givenShape(const Attributes& parameters);

} // namespace netlens::ncnn
