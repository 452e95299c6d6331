#include "core/layout/geometry/sides.h"

#include <algorithm>
#include <climits>

namespace netlens {
namespace {

/// A title steps over the lines that run this close to the left side.
constexpr int kFarthestTitleInset = 40;

/// `lines` holds the x of the lines that enter the frame, ascending. Returns where the title ends.
int placeTitle(FrameSides& sides, std::span<const int> lines, int room) {
    if (!lines.empty() && lines.front() - sides.left < room) {
        for (std::size_t index = 0; index + 1 < lines.size(); ++index) {
            if (lines[index] - sides.left > kFarthestTitleInset || lines[index + 1] - lines[index] < room) continue;
            sides.heading.titleInset = lines[index] - sides.left;
            return lines[index] + room;
        }
        sides.left = lines.front() - room;
    }
    return sides.left + room;
}

/// The right end of the last gap after `start` that is `room` wide, or nothing.
std::optional<int> lastGap(int start, std::span<const int> lines, int end, int room) {
    for (auto line = lines.rbegin(); line != lines.rend() && *line > start; end = *line++) {
        if (end - *line >= room) return end;
    }
    return end - start >= room ? std::optional(end) : std::nullopt;
}

} // namespace

FrameSides sidesOf(const Layers& layers) {
    const FrameMargins& margins = layers.margins;
    FrameSides sides{INT_MAX, INT_MIN};
    const int ownMargin = layers.group == Hierarchy::kRoot ? 0 : Layers::kBoxMargin;
    for (const Layers::Slot& slot : layers.slots) {
        sides.left = std::min(sides.left, layers.xs[slot.strand] - slot.left + ownMargin - margins.left);
        sides.right = std::max(sides.right, layers.xs[slot.strand] + slot.right - ownMargin + margins.other);
    }
    if (margins.forTitle > 0) {
        std::vector<int> lines;
        for (const std::uint32_t port : layers.orderedRow(0)) lines.push_back(layers.xOf(port));
        const int start = placeTitle(sides, lines, margins.forTitle) - Card::kPadding;
        std::optional<int> end = lastGap(start, lines, sides.right, margins.forDetail);
        sides.heading.stacked = !end && margins.forStackedDetail < margins.forDetail;
        if (!end) end = lastGap(start, lines, sides.right, margins.forStackedDetail);
        if (!end) {
            // No gap is wide enough, so the frame grows to the right.
            sides.right = std::max(start, lines.empty() ? start : lines.back()) + margins.forStackedDetail;
            end = sides.right;
        }
        sides.heading.detailInset = sides.right - *end;
    }
    sides.right += (sides.right - sides.left) % 2;
    return sides;
}

} // namespace netlens
