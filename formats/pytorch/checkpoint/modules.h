#pragma once

#include "formats/common/modules/module_tree.h"

namespace netlens::pytorch {

/// Adds the tree to the model, with the dataflow that the file fixes, and a notice that says how to get the rest.
void finishModuleTree(modules::ModuleTree tree, ModelBuilder& builder);

} // namespace netlens::pytorch
