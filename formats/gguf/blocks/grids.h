#pragma once

#include <cstdint>
#include <vector>

namespace netlens::gguf {

/// The points among which the I-quants choose. Each has a byte for a coordinate, the first lowest.
struct Grids {
    using Points = std::vector<std::uint64_t>;

    Points iq1;    ///< 2,048 of 8 coordinates, which are 0, 1 and 2 for -1, 0 and 1
    Points iq2Xxs; ///< 256 of 8
    Points iq2Xs;  ///< 512 of 8
    Points iq2S;   ///< 1,024 of 8
    Points iq3Xxs; ///< 256 of 4
    Points iq3S;   ///< 512 of 4
};

/// Unpacked at the first call.
[[nodiscard]] const Grids& grids();

} // namespace netlens::gguf
