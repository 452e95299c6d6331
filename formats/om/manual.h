#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::om {

/// The ports and attributes of the operators. Its names of ports are used only where a file has none. It has no
/// defaults, since Ascend, HiAI and SVP differ in those.
[[nodiscard]] glossary::Manual manual();

} // namespace netlens::om
