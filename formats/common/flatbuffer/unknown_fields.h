#pragma once

#include <flatbuffers/flatbuffers.h>

namespace netlens::flat {

/// Whether a verified table, or any that it leads to, has a field or a kind of union that its schema lacks. `type` is
/// the generated `MiniReflectTypeTable()`. The schema must have no deprecated table and no vector of unions.
[[nodiscard]] bool hasUnknownFields(const void* table, const flatbuffers::TypeTable& type);

} // namespace netlens::flat
