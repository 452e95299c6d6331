#pragma once

#include "core/operations/table.h"

// The parts of Caffe2's operator table. Their names have no "Int8" in front.
namespace netlens::caffe2 {

[[nodiscard]] ops::OperatorRows imageRules();
[[nodiscard]] ops::OperatorRows elementRules();
[[nodiscard]] ops::OperatorRows tensorRules();

/// By the argument `order`, whose default differs for the quantized operators.
[[nodiscard]] bool hasChannelsLast(const shapes::Call& call);

} // namespace netlens::caffe2
