#pragma once

#include <string>
#include <string_view>

namespace netlens {

/// A key under which "layers.2" sorts before "layers.10".
[[nodiscard]] std::string naturalKey(std::string_view name);

} // namespace netlens
