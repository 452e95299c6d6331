#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::darknet {

[[nodiscard]] glossary::Manual manual();
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

/// The name of the operation that a layer's options choose, such as "slice" for a route; else empty.
[[nodiscard]] std::string_view variantOf(std::string_view type, const Attributes& options);

} // namespace netlens::darknet
