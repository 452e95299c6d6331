#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::coreml {

/// The `Operator::version` of an ML Program's operations, which came with Core ML 5. It tells them from the older
/// layers of the same names.
constexpr std::int64_t kProgramVersion = 5;

/// The catalog of a neural network's layers, of the kinds of models, and of an ML Program's operations.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version);

/// Whether Core ML itself defines this operation of an ML Program, so that it is not a custom one.
[[nodiscard]] bool isDefinedOperation(std::string_view name);

[[nodiscard]] glossary::Manual manual();

} // namespace netlens::coreml
