#pragma once

#include "formats/common/modules/module_tree.h"
#include "formats/pytorch/pickle/storage.h"

namespace netlens::pytorch {

/// Puts all that a pickle holds into `tree`, at `path`. Each module, and each container or object with tensors inside,
/// is a branch; everything else is an attribute of the branch that holds it.
void addContents(const pickle::Pickle& pickle, pickle::Storages storages, const std::string& path,
                 modules::ModuleTree& tree, const Progress& progress, ModelBuilder& builder);

} // namespace netlens::pytorch
