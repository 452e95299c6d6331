#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::tflite {

[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

/// The names of operators' ports, which the file does not store, and their help.
[[nodiscard]] glossary::Manual manual();

} // namespace netlens::tflite
