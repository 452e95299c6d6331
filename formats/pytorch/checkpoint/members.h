#pragma once

#include "core/model/tensor.h"
#include "formats/pytorch/pickle/value.h"

namespace netlens::pytorch {

/// Something that Python reaches from a container or object in one step.
struct Member {
    pickle::Value key;
    std::optional<std::size_t> index; ///< for an item, instead of the key
    pickle::Value value;
    std::optional<Tensor::Role> role; ///< if known, as it is in a module's `_parameters`
    std::string_view name;            ///< instead of key or index, for a class that saves its state as a tuple
    bool isSubmodule = false;
    bool placed = false; ///< set once it is in the module tree, as a tensor or a branch
};

[[nodiscard]] bool isModule(pickle::Value value);

/// In the order to show them. `role` is that of the tensors in `value`, if that is known.
[[nodiscard]] std::vector<Member> membersOf(pickle::Value value, std::optional<Tensor::Role> role);

} // namespace netlens::pytorch
