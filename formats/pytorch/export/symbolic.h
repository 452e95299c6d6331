#pragma once

#include <string>
#include <string_view>

namespace netlens::pytorch {

/// A size that is written with sympy's constructors, as PyTorch prints it: "2*s77" for
/// "Mul(Integer(2), Symbol('s77', integer=True))". Any other text stays as it is.
[[nodiscard]] std::string printedExpression(std::string_view text);

} // namespace netlens::pytorch
