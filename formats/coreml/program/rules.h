#pragma once

#include "formats/common/rules/tensors.h"

// The operations of ML Programs as neutral ones.
namespace netlens::coreml::program_rules {

using ops::Slice;

[[nodiscard]] ops::OperatorRows layerRows();
[[nodiscard]] ops::OperatorRows tensorRows();

} // namespace netlens::coreml::program_rules
