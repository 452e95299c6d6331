#pragma once

#include "formats/common/modules/module_tree.h"

namespace netlens::pytorch {

/// A tree that knows PyTorch's classes of modules.
[[nodiscard]] modules::ModuleTree makeModuleTree(ModelBuilder& builder);

/// Adds it to the model, with a notice that says how to get a graph.
void finishModuleTree(modules::ModuleTree tree, ModelBuilder& builder);

} // namespace netlens::pytorch
