#pragma once

#include "core/model/model.h"

namespace netlens {

/// For people, the tree of a model whose nodes are all modules: the class, attributes, parameters and bytes of as many
/// levels as fit `mostRows`. Empty if it has no groups.
[[nodiscard]] std::string summarizeModules(const Model& model, std::size_t mostRows);

} // namespace netlens
