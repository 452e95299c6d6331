#pragma once

#include "formats/common/layers/rules.h"

namespace netlens::caffe {

[[nodiscard]] ops::OperatorRows layerRows();
/// The layers that the forks for SSD and R-CNN add.
[[nodiscard]] ops::OperatorRows detectionRows();

} // namespace netlens::caffe
