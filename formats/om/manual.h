#pragma once

#include "formats/common/glossary/manual.h"

namespace netlens::om {

/// It names ports only for files that do not. Ascend, HiAI and SVP differ in their defaults, so it has none.
[[nodiscard]] glossary::Manual manual();

} // namespace netlens::om
