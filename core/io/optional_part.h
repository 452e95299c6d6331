#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

namespace netlens {

/// Runs `read` for a part of a file that the rest does not depend on. If it throws `Error`, that is only a warning
/// about `name`, and the result is false.
bool readOptionalPart(std::string_view name, ModelBuilder& builder, const std::function<void()>& read);

/// A file beside the model that holds its weights. If it is missing, a warning says why.
[[nodiscard]] Bytes openWeightsFile(std::string_view name, LoadContext& context, ModelBuilder& builder);

} // namespace netlens
