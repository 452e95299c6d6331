#pragma once

#include "formats/coreml/read_context.h"

namespace netlens::coreml {

/// Adds the graphs and the sections of a `Model` message: a graph for each function of a program, or else one.
void readModel(const Message& model, ReadContext& context);

/// Adds one graph for a model that runs inside another. `function` picks among those of a program; empty is the
/// default.
[[nodiscard]] GraphId readInnerModel(const Message& model, std::string_view function, ReadContext& context);

} // namespace netlens::coreml
