#pragma once

#include "core/model/operator.h"

namespace netlens::caffe2 {

/// The `OperatorCatalog` of Caffe2.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version = 0);

} // namespace netlens::caffe2
