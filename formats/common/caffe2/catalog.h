#pragma once

#include "formats/common/glossary/ports.h"

namespace netlens::caffe2 {

/// The `OperatorCatalog` of Caffe2.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name);

[[nodiscard]] std::span<const glossary::PortNames> portNames();

} // namespace netlens::caffe2
