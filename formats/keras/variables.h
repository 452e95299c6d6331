#pragma once

#include "core/io/json.h"

#include <string>
#include <vector>

// The names of variables and layers, which a .keras or .weights.h5 file only numbers.
namespace netlens::keras {

/// The names of a built-in layer's variables, in their order; none for another class. `className` may be in snake case,
/// and `config` null.
[[nodiscard]] std::vector<std::string_view> variableNames(std::string_view className, Json config);

/// "Conv2DTranspose" gives "conv2d_transpose", and "ReLU" gives "re_lu".
[[nodiscard]] std::string snakeCase(std::string_view className);

/// "dense_12" gives "dense".
[[nodiscard]] std::string_view withoutCounter(std::string_view name);

} // namespace netlens::keras
