#pragma once

#include "core/model/builder.h"

namespace netlens {

/// Records bytes that the reader skipped and that hold no weights beyond those that the model lists. They are read only
/// by a comparison, through `Model::unparsedSearches`. A comparison of weights alone ignores them.
void addUnparsedStructure(std::string_view name, const Bytes& bytes, ModelBuilder& builder);

} // namespace netlens
