#pragma once

#include "core/analysis/shapes/rules.h"

namespace netlens::caffe2 {

/// The shape and FLOPs rules of an operator, by its name without "Int8"; null if there are none.
[[nodiscard]] const OperatorRules* operatorRules(std::string_view name);

/// The part of them for operators on images.
[[nodiscard]] shapes::RuleRows imageRules();

} // namespace netlens::caffe2
