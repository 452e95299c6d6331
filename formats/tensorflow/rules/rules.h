#pragma once

#include "formats/common/layers/rules.h"

namespace netlens::tensorflow {

/// Products, images, normalizations and reductions.
[[nodiscard]] ops::OperatorRows layerRows();
/// Making, reshaping, joining and cutting tensors.
[[nodiscard]] ops::OperatorRows tensorRows();
[[nodiscard]] ops::OperatorRows controlRows();

/// The dtype that an attribute names.
[[nodiscard]] DType dtypeArgument(const ops::Call& call, std::string_view name, Str fallback = {});

} // namespace netlens::tensorflow
