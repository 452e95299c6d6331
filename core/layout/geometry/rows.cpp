#include "core/layout/geometry/rows.h"

#include "core/layout/hierarchy/ascending.h"
#include "core/layout/hierarchy/ranks.h"

#include <algorithm>

namespace netlens {
namespace {

/// A gutter, and a row of plain boxes with its gutter.
constexpr int kUsualGutter = 22;
constexpr int kUsualRow = 46;
/// The least height of a level. It is a little under `kUsualRow`, so that the boxes beside a tall child end before it.
constexpr int kLowestLevel = 40;
/// A child that is less tall than this takes one row.
constexpr int kLowestTallChild = 60;
/// Giving tall children several rows may multiply a group's slots by this much at most.
constexpr std::size_t kMostSlotGrowth = 4;

/// Makes a row of each level at which some child begins. All three arguments are by child: its first level, how many
/// levels it takes, and its height.
Rows rowsFromLevels(const std::vector<int>& levels, const std::vector<int>& spans, const std::vector<int>& heights) {
    std::vector<int> starts = levels;
    if (!std::ranges::is_sorted(starts)) std::ranges::sort(starts);
    starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
    const auto rowAt = [&](int level) { return indexInAscending(starts, level) + 1; };
    Rows rows{.count = static_cast<std::uint32_t>(starts.size() + 2)};
    rows.leastDepths.push_back(0);
    for (const int level : starts) rows.leastDepths.push_back(level * kLowestLevel);
    IndexLists::Pairs ends;
    for (std::uint32_t child = 0; child < levels.size(); ++child) {
        rows.ofChild.push_back({rowAt(levels[child]), rowAt(levels[child] + spans[child])});
        ends.emplace_back(rows.ofChild.back().end, child);
    }
    const IndexLists endingAbove(rows.count, ends);
    std::vector<int> tops(rows.count);
    for (std::uint32_t row = 1; row < rows.count; ++row) {
        tops[row] = tops[row - 1];
        for (const std::uint32_t child : endingAbove[row])
            tops[row] = std::max(tops[row], tops[rows.ofChild[child].first] + heights[child] + kUsualGutter);
    }
    rows.height = tops.back();
    return rows;
}

std::size_t slotsNeeded(const Rows& rows, const Wiring& wiring) {
    std::size_t count = 0;
    for (const RowRange& range : rows.ofChild) count += range.end - range.first;
    for (std::uint32_t wire = 0; wire < wiring.wires.size(); ++wire) {
        const RowRange range = rows.passedBy(wiring, wire);
        count += range.end - range.first;
    }
    return count;
}

/// Ranks the children again as the hierarchy did, but now by their heights.
std::vector<int> levelsOf(const Hierarchy& hierarchy, ElementId group, const Wiring& lines,
                          const std::vector<int>& spans) {
    const Wiring wiring(hierarchy, group, hierarchy.enteringInOrder, hierarchy.leavingInOrder);
    std::vector<bool> drawn;
    for (const Wiring::Wire& wire : wiring.wires)
        drawn.push_back(std::ranges::binary_search(lines.wires, wire.net, {}, &Wiring::Wire::net));
    std::vector<bool> wired;
    for (std::uint32_t child = 0; child < spans.size(); ++child)
        wired.push_back(!lines.inputs[child].empty() || !lines.outputs[child].empty());
    Ranks ranks(hierarchy, wiring, spans);
    ranks.tighten(drawn);
    ranks.wrapUnconnected(wired);
    std::vector<int> levels;
    for (std::uint32_t child = 0; child < spans.size(); ++child) levels.push_back(ranks.of(child));
    return levels;
}

} // namespace

RowRange Rows::passedBy(const Wiring& wiring, std::uint32_t wire) const {
    const Wiring::Wire& found = wiring.wires[wire];
    std::uint32_t end = found.leaves ? count : 0;
    for (const std::uint32_t target : wiring.targets[wire]) end = std::max(end, ofChild[target].first);
    return {found.source == kNone ? 0 : ofChild[found.source].end, end};
}

Rows assignRows(const Hierarchy& hierarchy, ElementId group, const Wiring& wiring, const std::vector<int>& heights) {
    std::vector<int> ranks;
    for (const ElementId child : wiring.children) ranks.push_back(static_cast<int>(hierarchy.elements[child].rank));
    std::vector<int> spans(heights.size(), 1);
    Rows plain = rowsFromLevels(ranks, spans, heights);
    const bool isColumn = plain.count == heights.size() + 2;
    if (isColumn || std::ranges::max(heights) < kLowestTallChild) return plain;

    for (std::size_t child = 0; child < spans.size(); ++child) {
        if (heights[child] >= kLowestTallChild)
            spans[child] = (heights[child] + kUsualGutter + kUsualRow / 2) / kUsualRow;
    }
    Rows spanned = rowsFromLevels(levelsOf(hierarchy, group, wiring, spans), spans, heights);
    const bool isBetter =
        spanned.height <= plain.height && slotsNeeded(spanned, wiring) <= kMostSlotGrowth * slotsNeeded(plain, wiring);
    return isBetter ? std::move(spanned) : std::move(plain);
}

} // namespace netlens
