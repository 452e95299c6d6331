#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::ncnn {

[[nodiscard]] glossary::Manual manual();
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

/// The name of the function that a layer's parameters choose, such as "max" for a pooling; else empty.
[[nodiscard]] std::string_view variantOf(std::string_view type, const Attributes& parameters);

} // namespace netlens::ncnn
