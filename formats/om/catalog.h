#pragma once

#include "formats/common/glossary/ports.h"

namespace netlens::om {

/// The `OperatorCatalog` of Ascend, HiAI and SVP.
[[nodiscard]] OperatorInfo operatorInfo(std::string_view name, std::int64_t version = 0);

/// For files that do not name ports themselves.
[[nodiscard]] std::span<const glossary::PortNames> portNames();

/// Whether an operator's attribute is a note of the compiler's rather than an argument.
[[nodiscard]] bool isBookkeeping(std::string_view attribute);

} // namespace netlens::om
