#pragma once

#include "formats/common/layers/rules.h"

namespace netlens::openvino {

/// Products, images, activations, normalizations and reductions.
[[nodiscard]] ops::OperatorRows layerRows();
/// Making, reshaping, joining and cutting tensors, and control flow.
[[nodiscard]] ops::OperatorRows tensorRows();

} // namespace netlens::openvino
