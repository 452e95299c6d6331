#pragma once

#include "core/model/operator.h"

namespace netlens::onnx {

/// The `OperatorCatalog` of ONNX. Takes "Conv" and, outside the default domain, "com.microsoft::Attention".
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version = 0);

} // namespace netlens::onnx
