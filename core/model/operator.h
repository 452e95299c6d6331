#pragma once

#include "core/model/str.h"

#include <cstdint>
#include <string>

namespace netlens {

/// Decides a node's colour.
enum class Category : std::uint8_t {
    Other,
    Layer, ///< convolution, linear, matrix product, recurrent cell
    Attention,
    Activation,
    Normalization,
    Pooling, ///< and resampling
    Embedding,
    Arithmetic, ///< element by element, comparisons too
    Reduction,
    Shape,  ///< the same data seen another way: reshape, permute, cast, format conversion
    Tensor, ///< making, joining, cutting and indexing
    Quantization,
    Dropout,
    Control,
    Delegate,
    Bookkeeping, ///< asserts and size arithmetic, which the user can hide
};

/// How to infer an operator's output shapes and count its FLOPs; defined in core/analysis.
struct OperatorRules;

/// What a plugin knows about one operator.
struct OperatorInfo {
    Category category = Category::Other;
    std::string description; ///< one translated line
    const OperatorRules* rules = nullptr;
};

/// A plugin's knowledge of its operators, asked once for each distinct name in a model.
using OperatorCatalog = OperatorInfo (*)(std::string_view name);

struct Operator {
    Str name; ///< "aten::add", "Conv2D"; for a module, its class
    Str overload;
    std::int64_t version = 0; ///< changes whenever the operator's meaning does; 0 if the format has no versions
    OperatorInfo info;
};

} // namespace netlens
