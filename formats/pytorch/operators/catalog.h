#pragma once

#include "core/model/operator.h"

namespace netlens::torch {

/// The `OperatorCatalog` of every PyTorch format. Takes names such as "aten::add_", "quantized::conv2d_relu",
/// "higher_order::cond" and "_operator.mul", without the overload.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version = 0);

/// `Operator::version` for an operator in a TorchScript or mobile file of this format version: 0 if it means what it
/// does today, else the last format version in which it had its old meaning.
[[nodiscard]] std::int64_t operatorVersion(std::string_view name, std::int64_t formatVersion);

/// The name without its namespace and without the marks of a variant (in place, `_copy`, leading underscores): "view"
/// for "aten::view_copy", "add" for "aten::add_", "and" for "aten::__and__".
[[nodiscard]] std::string_view operatorStem(std::string_view name);

} // namespace netlens::torch
