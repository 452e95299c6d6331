#pragma once

#include "core/io/format.h"

namespace netlens::caffe2 {

/// A `NetDef`, binary or text, with the weights of the init net beside it.
[[nodiscard]] std::unique_ptr<Format> makeFormat();

} // namespace netlens::caffe2
