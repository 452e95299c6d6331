#pragma once

#include "core/model/operator.h"

namespace netlens::onnx {

/// `info` with what the manual says of the operator of this full name.
[[nodiscard]] OperatorInfo withHelp(OperatorInfo info, std::string_view name);

} // namespace netlens::onnx
