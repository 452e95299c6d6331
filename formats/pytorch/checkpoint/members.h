#pragma once

#include "core/model/tensor.h"
#include "formats/pytorch/pickle/value.h"

namespace netlens::pytorch {

/// Something that Python reaches from a container or object in one step.
struct Member {
    pickle::Value key;
    std::optional<std::size_t> index; ///< for an item, instead of the key
    pickle::Value value;
    std::optional<Tensor::Role> role; ///< if its place tells
    std::string_view name;            ///< instead of either, where the class is known to save its state as a tuple
    bool isSubmodule = false;
    bool placed = false;
};

[[nodiscard]] bool isModule(pickle::Value value);

/// In the order to show them. `role` is that of the tensors in `value`, if that is known.
[[nodiscard]] std::vector<Member> membersOf(pickle::Value value, std::optional<Tensor::Role> role);

} // namespace netlens::pytorch
