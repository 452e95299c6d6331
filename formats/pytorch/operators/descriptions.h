#pragma once

#include <string>
#include <string_view>

namespace netlens::torch {

/// One translated line about the operator with this `operatorStem`; empty for the uncommon ones.
[[nodiscard]] std::string describeOperator(std::string_view stem);

} // namespace netlens::torch
