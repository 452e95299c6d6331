#pragma once

#include "formats/common/layers/rules.h"

namespace netlens::darknet {

[[nodiscard]] ops::OperatorRows layerRows();

} // namespace netlens::darknet
