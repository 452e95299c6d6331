#pragma once

#include "core/io/format.h"

#include <map>

// A file of a torch.distributed checkpoint is the `torch.save` files of its items, one after another. The pickle
// ".metadata" beside it says what each is.
namespace netlens::pytorch {

/// The names of the items of the file that is being loaded, by their offsets in it; empty if nothing beside it lists
/// them. A part of a tensor has its place in the name: "fc.weight[16:32,0:8]".
[[nodiscard]] std::map<std::uint64_t, std::string> distributedItemNames(LoadContext& context, ModelBuilder& builder);

} // namespace netlens::pytorch
