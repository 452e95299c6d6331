#pragma once

#include "core/model/builder.h"

namespace netlens {

/// Adds bytes to `Model::unparsed` that hold no weights, or only such as the model lists. A comparison of weights alone
/// leaves them out. They are not read before a comparison.
void addUnparsedStructure(std::string_view name, const Bytes& bytes, ModelBuilder& builder);

} // namespace netlens
