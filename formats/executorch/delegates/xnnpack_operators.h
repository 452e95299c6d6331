#pragma once

#include "core/model/operator.h"

#include <span>

namespace netlens::executorch {

/// A field of an XNNPACK node's table.
struct XnnField {
    enum class Kind : std::uint8_t { Input, Output, Integer, Real, IntegerList, Flags, Unused };
    Str name;
    Kind kind = Kind::Unused;
};

struct XnnOperator {
    std::string_view name;            ///< without "XNN" in front
    std::span<const XnnField> fields; ///< by id
    std::string_view operation;       ///< for `glossary::describeOperation`
};

/// The operator that has this tag in the schema's union of node tables; null if it is unknown.
[[nodiscard]] const XnnOperator* findXnnOperator(std::uint8_t tag);

/// The `OperatorCatalog` of XNNPACK graphs.
[[nodiscard]] OperatorInfo xnnOperatorInfo(std::string_view name);

} // namespace netlens::executorch
