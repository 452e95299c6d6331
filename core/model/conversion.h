#pragma once

#include "core/model/model.h"

// Where a graph changes element types and layouts, as far as its types are known.
namespace netlens {

/// What a cast, a quantization or a change of layout does. The pair that stays the same is empty.
struct Conversion {
    Str fromDType;
    Str toDType;
    Str fromLayout;
    Str toLayout;

    auto operator<=>(const Conversion&) const = default; // NOLINT(modernize-use-nullptr): a false report
};

/// Both may be `kNone`.
[[nodiscard]] ValueId firstInputOf(const Node& node);
[[nodiscard]] ValueId firstOutputOf(const Node& node);

/// Nothing for a node that computes, or that leaves both as they are.
[[nodiscard]] std::optional<Conversion> conversionOf(const Model& model, const Node& node);
/// "float32 → float16", "NCHW → NC1HWC0". Printable.
[[nodiscard]] std::string describeConversion(const Conversion& conversion);

/// Whether a node gives the value an element type that none of the data that it reads has.
[[nodiscard]] bool hasNewDType(const Model& model, ValueId value);

} // namespace netlens
