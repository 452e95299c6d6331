#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::openvino {

[[nodiscard]] glossary::Manual manual();
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

} // namespace netlens::openvino
