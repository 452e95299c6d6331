#pragma once

#include "core/model/operator.h"

namespace netlens::glossary {

/// The category and the description of an operator name that ONNX, Caffe, Caffe2 and TensorFlow share. It is the
/// fallback for a format's own table.
[[nodiscard]] OperatorInfo lookUp(std::string_view name);

} // namespace netlens::glossary
