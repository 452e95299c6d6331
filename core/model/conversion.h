#pragma once

#include "core/model/model.h"

// Where a graph changes element types and layouts, as far as its types are known.
namespace netlens {

/// What a cast, a quantization or a change of layout does. Where the element type or the layout stays the
/// same, both of its fields are empty.
struct Conversion {
    Str fromDType;
    Str toDType;
    Str fromLayout;
    Str toLayout;

    auto operator<=>(const Conversion&) const = default;
};

/// The first value among a node's inputs or outputs; `kNone` if it has none.
[[nodiscard]] ValueId firstInputOf(const Node& node);
[[nodiscard]] ValueId firstOutputOf(const Node& node);

/// Nothing for a node that computes, or that changes neither the element type nor the layout.
[[nodiscard]] std::optional<Conversion> conversionOf(const Model& model, const Node& node);
/// "float32 → float16", "NCHW → NC1HWC0". Printable.
[[nodiscard]] std::string describeConversion(const Conversion& conversion);

/// Whether the value's element type differs from those of all its producer's inputs, weights aside.
[[nodiscard]] bool hasNewDType(const Model& model, ValueId value);

} // namespace netlens
