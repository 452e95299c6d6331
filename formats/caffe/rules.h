#pragma once

#include "formats/common/layers/rules.h"

namespace netlens::caffe {

[[nodiscard]] ops::OperatorRows layerRows();

} // namespace netlens::caffe
