#pragma once

#include "core/operations/table.h"

namespace netlens::glossary {

/// Whether `name` is one of the space-separated `names`. Case and underscores do not count.
[[nodiscard]] inline bool isOneOf(std::string_view name, std::string_view names) {
    return matchesAnyWord(names, name, Spelling::Loose);
}

/// The category and help of a name that ONNX, Caffe, Caffe2 and TensorFlow share, for where a format's own table has
/// none.
[[nodiscard]] OperatorInfo lookUp(std::string_view name);

} // namespace netlens::glossary
