#pragma once

#include "formats/common/modules/module_tree.h"

namespace netlens::pytorch {

/// For one of PyTorch's own wrappers and transformer classes, what it computes with this module's settings, in the
/// form of a GraphModule's code. Empty for any other class.
[[nodiscard]] std::string containerCode(const modules::Module& module);

} // namespace netlens::pytorch
