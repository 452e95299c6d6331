#pragma once

#include "core/model/operator.h"

#include <span>

namespace netlens::glossary {

/// Operators that share a category and a description.
struct Term {
    std::string_view names; ///< separated by spaces
    Category category = Category::Other;
    std::string (*describe)() = nullptr;
};

/// Whether `name` is one of the space-separated `names`. Case and underscores do not count.
[[nodiscard]] bool isOneOf(std::string_view name, std::string_view names);

/// Looks `name` up in a format's `own` terms, then among the names that ONNX, Caffe, Caffe2 and TensorFlow share.
[[nodiscard]] OperatorInfo lookUp(std::string_view name, std::span<const Term> own);

} // namespace netlens::glossary
