#pragma once

#include "formats/common/glossary/ports.h"

namespace netlens::onnx {

/// The `OperatorCatalog` of ONNX. Takes "Conv" and, outside the default domain, "com.microsoft::Attention".
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version = 0);

[[nodiscard]] std::span<const glossary::PortNames> portNames();

} // namespace netlens::onnx
