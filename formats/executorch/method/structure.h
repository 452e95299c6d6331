#pragma once

#include <span>
#include <string>

namespace netlens::executorch {

/// How a method's flat inputs or outputs nest, as Python would write it: "((input_0,), {mask: input_1})". `spec` is
/// PyTorch's JSON or ExecuTorch's older notation; anything else is returned as it is.
[[nodiscard]] std::string describeStructure(std::string_view spec, std::span<const std::string_view> leaves);

} // namespace netlens::executorch
