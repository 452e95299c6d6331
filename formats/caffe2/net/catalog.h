#pragma once

#include "formats/common/glossary/ports.h"

namespace netlens::caffe2 {

/// The `OperatorCatalog` of Caffe2.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version = 0);

[[nodiscard]] std::span<const glossary::PortNames> portNames();

} // namespace netlens::caffe2
