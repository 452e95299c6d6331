#pragma once

#include "core/model/builder.h"
#include "ge.pb.h"

namespace netlens::om {

/// The data type that a `dt` attribute names. These are numbered differently from those of descriptors.
[[nodiscard]] Str attributeTypeName(std::int64_t number, ModelBuilder& builder);

/// The same; empty for a number that is not known.
[[nodiscard]] Str knownAttributeType(std::int64_t number);

/// "float32" for "DT_FLOAT"; empty if there is no such type.
[[nodiscard]] Str descriptorTypeNamed(std::string_view enumerator);

/// The type on the device, with its layout unless that is the plain one.
[[nodiscard]] Type typeOf(const pb::Desc& desc, ModelBuilder& builder);

/// A tensor that `desc` describes, without its data.
[[nodiscard]] Tensor tensorOf(const pb::Desc& desc, std::string_view name, ModelBuilder& builder);

} // namespace netlens::om
