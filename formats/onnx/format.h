#pragma once

#include "core/io/format.h"

namespace netlens::onnx {

/// A `ModelProto`, binary or text, with its external data.
[[nodiscard]] std::unique_ptr<Format> makeFormat();

} // namespace netlens::onnx
