#pragma once

#include "formats/onnx/tensors.h"

namespace netlens::onnx {

/// The content of an attribute that holds no graph. A tensor in it is called `tensorName`.
[[nodiscard]] Datum readAttribute(const pb::Attribute& attribute, std::string_view tensorName, TensorReader& tensors,
                                  ModelBuilder& builder);

} // namespace netlens::onnx
