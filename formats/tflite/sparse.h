#pragma once

#include "formats/tflite/file.h"

namespace netlens::tflite {

/// Replaces a tensor's data, which are the elements that it stores, by all of its elements. They are worked out at the
/// first read. Returns false, and changes nothing, if the description makes no sense or the tensor is too large.
[[nodiscard]] bool densify(Tensor& tensor, const fb::Sparsity& sparsity, const flat::Buffer& buffer);

} // namespace netlens::tflite
