#pragma once

#include "core/model/operator.h"

namespace netlens::pytorch {

/// The `OperatorCatalog` of the functions that a forward calls: PyTorch's, and Python's own indexing. That is "getitem"
/// or "setitem" on a tensor, and "_operator.getitem" on sizes, with the arguments `self` and `index`.
[[nodiscard]] OperatorInfo functionInfo(std::string_view name);

} // namespace netlens::pytorch
