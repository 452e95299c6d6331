#pragma once

#include "core/model/part.h"
#include "formats/onnx/parts/origins.h"

namespace netlens::onnx {

/// For a model that was read from `file`, which is binary or text.
[[nodiscard]] std::shared_ptr<const PartWriter> makePartWriter(Bytes file, bool isText, Origins origins);

} // namespace netlens::onnx
