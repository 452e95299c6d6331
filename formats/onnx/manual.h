#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::onnx {

/// The `ManualRow::operation` of an operator of which only the ports' names and the page are known.
constexpr std::string_view kNamesOnly = "-";
/// The `ManualRow::page` of an operator that has none.
constexpr std::string_view kNoPage = "-";

/// The ports, attributes and defaults of ONNX's operators, by `Operator::name`.
[[nodiscard]] glossary::Manual manual();

} // namespace netlens::onnx
