#include "core/layout/hierarchy/repeats.h"

#include "core/base/flat_map.h"
#include "core/base/hash.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace netlens {
namespace {

constexpr std::size_t kPeriodsTried = 32;
/// A group with fewer children than this is easy to read, and is not divided into blocks.
constexpr std::size_t kFewestSiblingsForBlocks = 24;
constexpr std::uint32_t kFewestNodesInBlock = 3;
constexpr std::uint32_t kFewestNodesInPair = 24;

/// The commonest distances between equal stretches of 1, 4, 16 and 64 siblings.
std::vector<std::uint32_t> likelyPeriods(std::span<const Sibling> siblings, std::uint32_t nodesInSibling) {
    if (siblings.size() * nodesInSibling < kFewestSiblingsForBlocks) return {1};
    std::vector<std::uint64_t> stretches;
    stretches.reserve(siblings.size());
    for (const Sibling& sibling : siblings) stretches.push_back(sibling.structure);
    std::vector<std::uint32_t> votes(siblings.size());
    for (std::size_t length = 1; length <= 64 && 2 * length <= siblings.size(); length *= 4) {
        FlatMap<std::uint64_t, std::uint32_t> lastSeen;
        for (std::uint32_t index = 0; index + length <= siblings.size(); ++index) {
            const auto [seen, added] = lastSeen.tryEmplace(stretches[index], index);
            if (added) continue;
            ++votes[index - seen];
            seen = index;
        }
        for (std::size_t index = 0; index + 4 * length <= siblings.size(); ++index) {
            for (std::size_t part = 1; part < 4; ++part) {
                stretches[index] = hashCombine(stretches[index], stretches[index + part * length]);
            }
        }
    }
    std::vector<std::uint32_t> periods;
    for (std::uint32_t period = 1; 2 * period <= siblings.size(); ++period) {
        if (votes[period] > 0) periods.push_back(period);
    }
    std::ranges::stable_sort(periods, std::greater(), [&](std::uint32_t period) { return votes[period]; });
    periods.resize(std::min(periods.size(), kPeriodsTried));
    return periods;
}

bool worthFolding(std::span<const Sibling> siblings, const RepeatRun& run, std::uint32_t nodesInSibling) {
    if (run.count < 2) return false;
    const Sibling& first = siblings[run.start];
    if (run.period == 1 && first.isNumbered && run.count * first.nodeCount > 2) return true;
    std::uint32_t nodes = 0;
    for (const Sibling& sibling : siblings.subspan(run.start, run.period)) nodes += sibling.nodeCount;
    if (run.count == 2) return nodes >= kFewestNodesInPair / nodesInSibling;
    return nodes >= (run.period == 1 ? 2 : kFewestNodesInBlock);
}

/// Whether a block is itself a few copies of a shorter one.
bool repeatsWithin(std::span<const Sibling> block) {
    for (std::size_t period = 1; 2 * period <= block.size(); ++period) {
        if (block.size() % period != 0) continue;
        if (std::ranges::equal(block.subspan(period), block.first(block.size() - period), {}, &Sibling::structure,
                               &Sibling::structure))
            return true;
    }
    return false;
}

void collectRuns(std::span<const Sibling> siblings, std::uint32_t period, std::uint32_t nodesInSibling,
                 std::vector<RepeatRun>& runs) {
    const auto recurs = [&](std::uint32_t index) {
        return index + period < siblings.size() && siblings[index].structure == siblings[index + period].structure;
    };
    // A run has at least `period` siblings in a row that recur, so steps of that length miss none.
    for (std::uint32_t end = period - 1; end + period < siblings.size(); end += period) {
        if (!recurs(end)) continue;
        std::uint32_t start = end;
        while (start > 0 && recurs(start - 1)) --start;
        while (recurs(end)) ++end;
        const std::uint32_t matched = end - start;
        if (matched < period || repeatsWithin(siblings.subspan(start, period))) continue;
        // What is left over after whole blocks leaves a choice of where they begin.
        const auto starts = siblings.subspan(start, matched % period + 1);
        const auto shift = std::ranges::min_element(starts, {}, &Sibling::liveBefore) - starts.begin();
        const RepeatRun run{start + static_cast<std::uint32_t>(shift), period, matched / period + 1};
        if (worthFolding(siblings, run, nodesInSibling)) runs.push_back(run);
    }
}

} // namespace

std::vector<RepeatRun> findRepeats(std::span<const Sibling> siblings, std::uint32_t nodesInSibling) {
    std::vector<RepeatRun> candidates;
    for (const std::uint32_t period : likelyPeriods(siblings, nodesInSibling))
        collectRuns(siblings, period, nodesInSibling, candidates);
    // First those that save the most boxes.
    std::ranges::sort(candidates, {}, [](const RepeatRun& run) {
        return std::tuple(-std::int64_t{run.period} * (run.count - 1), run.period, run.start);
    });

    std::map<std::uint32_t, RepeatRun> chosenByEnd;
    for (RepeatRun run : candidates) {
        // Drop the blocks at either end that overlap a run which is chosen already.
        auto other = chosenByEnd.upper_bound(run.start);
        if (other != chosenByEnd.end() && other->second.start < run.start + run.period) {
            for (; run.count > 0 && run.start < other->first; --run.count) run.start += run.period;
            ++other;
        }
        while (run.count > 0 && other != chosenByEnd.end() && run.end() > other->second.start) --run.count;
        if (worthFolding(siblings, run, nodesInSibling)) chosenByEnd.emplace(run.end(), run);
    }
    std::vector<RepeatRun> runs;
    runs.reserve(chosenByEnd.size());
    for (const auto& entry : chosenByEnd) runs.push_back(entry.second);
    return runs;
}

} // namespace netlens
