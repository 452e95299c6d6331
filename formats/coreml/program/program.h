#pragma once

#include "formats/coreml/features.h"
#include "formats/coreml/read_context.h"

namespace netlens::coreml {

/// The functions of a `Program` message, by name.
[[nodiscard]] std::vector<std::pair<std::string, Message>> functionsOf(const Message& program);

/// Adds a function's graph, with its inputs and outputs in the order of `declared`.
[[nodiscard]] GraphId readFunction(std::string_view name, const Message& function, const Interface& declared,
                                   ReadContext& context);

} // namespace netlens::coreml
