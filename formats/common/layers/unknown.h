#pragma once

#include "core/model/builder.h"

namespace netlens::layers {

/// Warns of a node whose operator the catalog does not know, unless the format itself defines it: `defined` has the
/// names of those, for `matchesAnyWord`.
void remarkIfUnknown(const Node& node, std::string_view defined, ModelBuilder& builder);

} // namespace netlens::layers
