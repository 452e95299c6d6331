#pragma once

#include "formats/common/modules/module_tree.h"

namespace netlens::pytorch {

/// Sets `Attribute::isImplied` in a module and all inside it. Only the defaults of PyTorch's own classes are known.
void markImpliedAttributes(modules::Module& module);

} // namespace netlens::pytorch
