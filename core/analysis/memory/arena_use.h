#pragma once

#include "core/model/model.h"

namespace netlens {

/// How full one arena of a memory plan is over time.
struct ArenaUse {
    std::vector<std::uint32_t> blocks; ///< indices into the plan's blocks, by first step and then offset
    /// One for each step. Bytes that several values share, as views do, count once.
    std::vector<std::uint64_t> liveBytes;
    std::uint32_t peakStep = 0; ///< the first with the most
    std::uint64_t peakBytes = 0;
    std::uint64_t extent = 0; ///< the arena's size, or the end of a block that lies past it
};

/// Leaves out blocks that are empty or whose steps are not the plan's.
[[nodiscard]] ArenaUse measureArena(const MemoryPlan& plan, std::uint32_t arena);

} // namespace netlens
