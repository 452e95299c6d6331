#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::coreml {

/// The `Operator::version` of an ML Program's operations, which came with Core ML 5. It tells them from the older
/// layers of the same names.
constexpr std::int64_t kProgramVersion = 5;

/// Of layers, whole models and operations.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version);

/// Whether an ML Program may have this operation without code of the app's own.
[[nodiscard]] bool isDefinedOperation(std::string_view name);

[[nodiscard]] glossary::Manual manual();

} // namespace netlens::coreml
