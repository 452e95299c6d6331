#include "core/analysis/memory/arena_use.h"

#include "core/base/saturate.h"

#include <algorithm>

namespace netlens {
namespace {

/// The length of the union of ranges that come and go: a segment tree over the places where they can start or end.
class Coverage {
public:
    explicit Coverage(std::vector<std::uint64_t> edges) : m_edges(std::move(edges)) {
        std::ranges::sort(m_edges);
        m_edges.erase(std::unique(m_edges.begin(), m_edges.end()), m_edges.end());
        m_segments.resize(4 * m_edges.size() + 1);
    }

    void change(std::uint64_t from, std::uint64_t to, int by) { change(0, 0, m_edges.size() - 1, from, to, by); }
    [[nodiscard]] std::uint64_t length() const { return m_segments[0].covered; }

private:
    struct Segment {
        int ranges = 0; ///< how many ranges span all of it
        std::uint64_t covered = 0;
    };

    /// Adds `by` ranges from `from` to `to` to the segment `at`, which lies between the edges `low` and `high`.
    void change(std::size_t at, std::size_t low, std::size_t high, std::uint64_t from, std::uint64_t to, int by) {
        if (to <= m_edges[low] || m_edges[high] <= from) return;
        Segment& segment = m_segments[at];
        if (from <= m_edges[low] && m_edges[high] <= to) {
            segment.ranges += by;
        } else {
            change(2 * at + 1, low, (low + high) / 2, from, to, by);
            change(2 * at + 2, (low + high) / 2, high, from, to, by);
        }
        segment.covered = segment.ranges > 0 ? m_edges[high] - m_edges[low]
                          : high - low == 1  ? 0
                                             : m_segments[2 * at + 1].covered + m_segments[2 * at + 2].covered;
    }

    std::vector<std::uint64_t> m_edges;
    std::vector<Segment> m_segments;
};

std::uint64_t endOfBlock(const MemoryPlan::Block& block) {
    return saturatingAdd(block.offset, block.size);
}

} // namespace

ArenaUse measureArena(const MemoryPlan& plan, std::uint32_t arena) {
    ArenaUse use{.extent = plan.arenas[arena].size};
    std::vector<std::uint64_t> edges;
    for (std::uint32_t index = 0; index < plan.blocks.size(); ++index) {
        const MemoryPlan::Block& block = plan.blocks[index];
        if (block.arena != arena || endOfBlock(block) == block.offset || block.firstStep > block.lastStep ||
            block.lastStep >= plan.steps.size())
            continue;
        use.blocks.push_back(index);
        use.extent = std::max(use.extent, endOfBlock(block));
        edges.insert(edges.end(), {block.offset, endOfBlock(block)});
    }
    std::ranges::stable_sort(use.blocks, {},
                             [&](auto i) { return std::pair(plan.blocks[i].firstStep, plan.blocks[i].offset); });
    std::vector<std::uint32_t> byEnd = use.blocks;
    std::ranges::sort(byEnd, {}, [&](auto i) { return plan.blocks[i].lastStep; });

    Coverage coverage(std::move(edges));
    const auto change = [&](auto i, int by) { coverage.change(plan.blocks[i].offset, endOfBlock(plan.blocks[i]), by); };
    auto starting = use.blocks.begin();
    auto ending = byEnd.begin();
    for (std::uint32_t step = 0; step < plan.steps.size(); ++step) {
        while (starting != use.blocks.end() && plan.blocks[*starting].firstStep == step) change(*starting++, 1);
        use.liveBytes.push_back(coverage.length());
        if (coverage.length() > use.peakBytes) {
            use.peakBytes = coverage.length();
            use.peakStep = step;
        }
        while (ending != byEnd.end() && plan.blocks[*ending].lastStep == step) change(*ending++, -1);
    }
    return use;
}

} // namespace netlens
