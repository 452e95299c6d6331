#pragma once

#include "core/model/operator.h"

namespace netlens::glossary {

/// The category and help of a name that ONNX, Caffe, Caffe2 and TensorFlow share, for where a format's own table has
/// none.
[[nodiscard]] OperatorInfo lookUp(std::string_view name);

} // namespace netlens::glossary
