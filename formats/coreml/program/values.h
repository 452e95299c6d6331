#pragma once

#include "formats/coreml/reading.h"

#include <map>

// The types and the constants of an ML Program.
namespace netlens::coreml {

/// Of a `ValueType` message.
[[nodiscard]] Type typeOfValue(const Message& type, ModelBuilder& builder, int depth = 0);
[[nodiscard]] bool isState(const Message& type);

/// A `Value` message as a setting: a string, a flag, a number or a short list of whole numbers. Nothing for any other.
[[nodiscard]] std::optional<Datum> literalOf(const Message& value, ModelBuilder& builder);

[[nodiscard]] bool isInWeightsFile(const Message& value);

/// Adds a `Value` message as a stored tensor.
[[nodiscard]] TensorId addConstant(const Message& value, std::string_view name, Reading& reading);

/// Adds the weight that an operation `constexpr_...` makes of these tensors. `kNone`, and nothing is added, if it is
/// none that netlens can work out.
[[nodiscard]] TensorId addExpanded(std::string_view operation, const std::map<std::string, TensorId>& operands,
                                   const Attributes& settings, const Type& result, std::string_view name,
                                   ModelBuilder& builder);

} // namespace netlens::coreml
