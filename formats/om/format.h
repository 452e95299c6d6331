#pragma once

#include "core/io/format.h"

namespace netlens::om {

/// `IMOD` and `PICO` files, `.air`, and the compiler's dumps as text and JSON.
[[nodiscard]] std::unique_ptr<Format> makeFormat();

} // namespace netlens::om
