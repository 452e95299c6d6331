#pragma once

#include "formats/coreml/records.h"

namespace netlens::coreml {

/// Adds a layer's `WeightParams`, which are flat, in the shape that its attributes give them. `kNone` if they are
/// empty.
[[nodiscard]] TensorId addLayerWeight(const Record::Part& stored, std::string_view name, std::string_view layerKind,
                                      const Attributes& attributes, ModelBuilder& builder);

} // namespace netlens::coreml
