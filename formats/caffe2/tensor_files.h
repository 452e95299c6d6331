#pragma once

#include "core/io/format.h"

namespace netlens::caffe2 {

/// A `TensorProtos`, or the `BlobProto` of a tensor, in binary or text.
[[nodiscard]] bool isTensorFile(const Source& source);

void readTensorFile(const Source& source, Progress& progress, ModelBuilder& builder);

} // namespace netlens::caffe2
