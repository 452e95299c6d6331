#pragma once

#include "formats/pytorch/operators/schema.h"
#include "formats/pytorch/torchscript/trace/recorder.h"

namespace netlens::torchscript {

/// The arguments of a call in their order. Those passed by position have no name.
using Arguments = std::vector<Operand>;

/// The overload that takes `arguments`, which the source does not name; null if none does.
[[nodiscard]] const torch::Schema* chooseOverload(std::span<const torch::Schema> schemas, const Arguments& arguments,
                                                  Recorder& recorder);
/// The same from the arguments' names and `types`, of which an empty one is unknown.
[[nodiscard]] const torch::Schema* chooseOverload(std::span<const torch::Schema> schemas, const Arguments& arguments,
                                                  std::span<const std::string_view> types);

/// Gives each argument its name and declared type, or, where `schema` has none for it or is null, its position.
void nameArguments(Arguments& arguments, const torch::Schema* schema, ModelBuilder& builder);

} // namespace netlens::torchscript
