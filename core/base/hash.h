#pragma once

#include <cstdint>
#include <string_view>

namespace netlens {

[[nodiscard]] std::uint64_t hashBytes(std::string_view bytes);

/// Folds `next` into `hash`; the order matters.
[[nodiscard]] constexpr std::uint64_t hashCombine(std::uint64_t hash, std::uint64_t next) {
    const std::uint64_t mixed = (hash * 0x9E3779B97F4A7C15U + next + 1) * 0xD6E8FEB86659FD93U;
    return mixed ^ (mixed >> 32U);
}

} // namespace netlens
