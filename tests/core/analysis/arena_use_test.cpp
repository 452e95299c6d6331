#include "core/analysis/memory/arena_use.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace netlens {
namespace {

TEST(ArenaUse, SharedBytesCountOnce) {
    std::mt19937 random(3);
    for (int round = 0; round < 50; ++round) {
        MemoryPlan plan{.arenas = {{"a", 10}, {"b", 10}}, .steps = std::vector<NodeId>(8, kNone)};
        const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
        for (int i = 0; i < round; ++i)
            plan.blocks.push_back({kNone, below(2), below(40), below(10), below(8), below(8)});
        std::vector<std::uint64_t> expected;
        for (std::uint32_t step = 0; step < 8; ++step) {
            std::set<std::uint64_t> live;
            for (const MemoryPlan::Block& block : plan.blocks) {
                if (block.arena != 1 || step < block.firstStep || step > block.lastStep) continue;
                for (std::uint64_t i = 0; i < block.size; ++i) live.insert(block.offset + i);
            }
            expected.push_back(live.size());
        }
        const ArenaUse use = measureArena(plan, 1);
        ASSERT_EQ(use.liveBytes, expected);
        ASSERT_EQ(use.peakStep, std::ranges::max_element(expected) - expected.begin());
    }
}

} // namespace
} // namespace netlens
