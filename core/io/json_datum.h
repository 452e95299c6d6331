#pragma once

#include "core/io/json.h"
#include "core/model/builder.h"

namespace netlens {

/// Any JSON as it stands, for showing. What lies past `limits::kNesting` is left out.
[[nodiscard]] Datum datumOf(Json json, ModelBuilder& builder);

/// The members of an object, likewise.
[[nodiscard]] Attributes attributesOf(Json object, ModelBuilder& builder);

} // namespace netlens
