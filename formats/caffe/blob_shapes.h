#pragma once

#include "core/operations/call.h"

namespace netlens::caffe {

/// The blobs that Caffe would make for a layer that has none in a snapshot, without elements. None if their shapes
/// cannot be told.
[[nodiscard]] std::vector<Tensor> expectedBlobs(const shapes::Call& layer);

} // namespace netlens::caffe
