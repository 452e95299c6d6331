#pragma once

#include "core/model/model.h"

namespace netlens::test {

/// A model of PyTorch's operators, from one statement on each line:
///
///     x = input 2 8                float32, with its sizes; `ids` is the same for int64
///     w = weight 8 8
///     y = mm self=x mat2=w @fc     "aten::mm" in the module "fc"; the node has the name of its result
///     a,b = chunk self=y chunks=2 dim=-1
///     z = cat tensors=[a,b] dim=-1
///     return z
///
/// Only inputs and weights have types. `withNumbers` gives each weight positive elements that follow from its name.
std::shared_ptr<const Model> torchProgram(const std::string& text, bool withNumbers = false);

} // namespace netlens::test
