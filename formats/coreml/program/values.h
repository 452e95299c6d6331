#pragma once

#include "formats/coreml/read_context.h"

#include <map>

// The types and the constants of an ML Program.
namespace netlens::coreml {

/// The type that a `ValueType` message describes.
[[nodiscard]] Type typeOfValue(const Message& type, ModelBuilder& builder, int depth = 0);
[[nodiscard]] bool isState(const Message& type);

/// A `Value` message as a setting: a string, a flag, a number or a short list of whole numbers. Nothing for any other.
[[nodiscard]] std::optional<Datum> literalOf(const Message& value, ModelBuilder& builder);

[[nodiscard]] bool isInWeightsFile(const Message& value);

/// Adds a `Value` message as a stored tensor.
[[nodiscard]] TensorId addConstant(const Message& value, std::string_view name, ReadContext& context);

/// Adds the weight that a `constexpr_...` operation makes of these tensors. Returns `kNone`, and adds nothing, if
/// netlens cannot compute that operation.
[[nodiscard]] TensorId addExpanded(std::string_view operation, const std::map<std::string, TensorId>& operands,
                                   const Attributes& settings, const Type& result, std::string_view name,
                                   ModelBuilder& builder);

} // namespace netlens::coreml
