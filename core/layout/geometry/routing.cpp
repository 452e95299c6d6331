#include "core/layout/geometry/routing.h"

#include "core/layout/geometry/ports.h"
#include "core/layout/geometry/strands.h"
#include "core/layout/hierarchy/guesses.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr int kArrowGutter = 18;
constexpr int kPlainGutter = 10;
constexpr int kBorderGutter = 6;
constexpr int kBelowLabel = 2;
constexpr int kLowestCurve = 10;
constexpr int kTallestCurve = 160;
/// A curve gets one more unit of height for so many that it goes sideways.
constexpr int kCurveFlatness = 16;

/// The stretches of a gutter that curves pass over.
class Sweeps {
public:
    explicit Sweeps(std::span<const Segment> segments) {
        for (const Segment& segment : segments) {
            if (segment.from.x != segment.to.x) m_stretches.emplace_back(std::minmax(segment.from.x, segment.to.x));
        }
        std::ranges::sort(m_stretches);
        for (std::size_t index = 1; index < m_stretches.size(); ++index)
            m_stretches[index].second = std::max(m_stretches[index].second, m_stretches[index - 1].second);
    }

    [[nodiscard]] bool touch(int left, int right) const {
        const auto end = std::ranges::lower_bound(m_stretches, right, {}, &std::pair<int, int>::first);
        return end != m_stretches.begin() && end[-1].second > left;
    }

private:
    std::vector<std::pair<int, int>> m_stretches; ///< each left end, with the farthest right end so far
};

Frame frameBetween(const FrameSides& sides, const Layers& layers) {
    Frame frame{.width = sides.right - sides.left,
                .height = layers.estimatedHeight,
                .detailInset = sides.right - sides.detailEnd};
    const auto portAt = [&](std::uint32_t slot) { return slot == kNone ? 0 : layers.xOf(slot) - sides.left; };
    std::ranges::transform(layers.inPorts, std::back_inserter(frame.inPorts), portAt);
    std::ranges::transform(layers.outPorts, std::back_inserter(frame.outPorts), portAt);
    return frame;
}

class Router {
public:
    Router(const Hierarchy& hierarchy, const Sizes& sizes, const Layers& layers)
        : m_hierarchy(hierarchy), m_sizes(sizes), m_layers(layers), m_slots(layers.slots), m_sides(sidesOf(layers)),
          m_frame(frameBetween(m_sides, layers)), m_boxes(layers.children.size()),
          m_labelledLink(layers.children.size(), kNone) {}

    Frame route() {
        m_lines.reserve(m_layers.links.size());
        for (const Layers::Link& link : m_layers.links) {
            const std::uint32_t target = m_slots[link.to].child;
            m_lines.push_back({.from = {m_layers.fromX(link) - m_sides.left},
                               .to = {m_layers.toX(link) - m_sides.left},
                               .net = link.net,
                               .target = isBox(target) ? m_layers.children[target].element : kNone});
        }
        markGuesses();
        assignPorts();
        m_frame.segments.reserve(m_lines.size());
        m_frame.placeOfChild.resize(m_boxes.size());
        int top = 0;
        for (std::uint32_t row = 0; row + 1 < m_layers.rowCount(); ++row) top = addRow(row, top);
        m_frame.height = top;
        beginRow(top);
        return std::move(m_frame);
    }

private:
    [[nodiscard]] bool isBox(std::uint32_t child) const {
        return child != kNone && m_sizes.frameOf(m_layers.children[child].element) == nullptr;
    }

    /// Goes up from the last row, so that a line which branches is solid as far as it leads to a certain use.
    void markGuesses() {
        std::vector<bool> leadsToCertain(m_slots.size());
        for (std::size_t index = m_layers.links.size(); index-- > 0;) {
            const Layers::Link& link = m_layers.links[index];
            if (link.net == kNone || !m_hierarchy.nets[link.net].hasGuessedUse) continue;
            const Layers::Slot& end = m_slots[link.to];
            bool& guessed = m_lines[index].guessed;
            if (end.child != kNone) {
                guessed = entersByGuess(m_hierarchy, link.net, m_layers.children[end.child].element, UseKind::Line);
            } else if (end.row + 1 == m_layers.rowCount()) {
                guessed = leavesByGuess(m_hierarchy, link.net, m_layers.group, UseKind::Line);
            } else {
                guessed = !leadsToCertain[link.to];
            }
            if (!guessed) leadsToCertain[link.from] = true;
        }
    }

    void assignPorts() {
        for (std::uint32_t index = 0; index < m_boxes.size(); ++index) {
            const Layers::Child& child = m_layers.children[index];
            const int middle = m_layers.xOf(child.firstSlot) - child.axis - m_sides.left;
            m_boxes[index] = {middle - child.size.width / 2, 0, child.size.width, child.size.height};
            if (!isBox(index)) continue;
            const auto outputs = m_layers.linksOutOf[child.lastSlot];
            const NetId rightmost = spreadPorts(m_boxes[index], outputs, true, m_lines);
            if (child.size.labelReach > 0 && !outputs.empty())
                m_labelledLink[index] =
                    *std::ranges::find(outputs, rightmost, [&](auto id) { return m_lines[id].net; });
        }
        for (std::uint32_t index = 0; index < m_boxes.size(); ++index) {
            if (isBox(index))
                spreadPorts(m_boxes[index], m_layers.linksInto[m_layers.children[index].firstSlot], false, m_lines);
        }
    }

    void beginRow(int top) {
        m_frame.rows.push_back({top, static_cast<std::uint32_t>(m_frame.children.size()),
                                static_cast<std::uint32_t>(m_frame.segments.size())});
    }

    /// Returns the top of the next row.
    int addRow(std::uint32_t row, int top) {
        beginRow(top);
        const std::span<const Segment> lines(m_lines.data() + m_layers.linkStarts[row],
                                             m_layers.linksBelow(row).size());
        const Sweeps sweeps(lines);
        const std::vector<std::uint32_t> ordered = m_layers.orderedRow(row);
        int bend = row == 0 ? m_layers.margins.top : top;
        int labelsEnd = 0;
        int freeFrom = 0;
        for (const std::uint32_t slot : ordered) {
            const int roomStart = std::exchange(freeFrom, m_layers.xOf(slot) + m_slots[slot].right - m_sides.left);
            const std::uint32_t index = m_slots[slot].child;
            if (index == kNone) continue;
            const Layers::Child& child = m_layers.children[index];
            Box& box = m_boxes[index];
            if (slot == child.firstSlot) {
                box.y = top;
                m_frame.placeOfChild[index] = m_frame.children.size();
                m_frame.children.push_back({child.element, box});
            }
            const int labelEnd = box.bottom() + child.size.labelLength;
            if (slot != child.lastSlot) {
                // A tall child goes on beside the gutter, unless a curve must pass under it.
                if (sweeps.touch(box.x, box.right())) bend = std::max(bend, labelEnd);
                continue;
            }
            labelsEnd = std::max(labelsEnd, labelEnd);
            bend = std::max(bend, fitLabel(index, sweeps, roomStart, top) ? box.bottom() : labelEnd);
        }
        int next = row == 0 && lines.empty() ? bend : bend + kBorderGutter;
        for (const Segment& line : lines) next = std::max(next, endOf(line, row, bend, labelsEnd));
        if (row + 2 == m_layers.rowCount())
            next = std::max(next, m_layers.margins.leastHeight);
        else if (lines.empty() && row > 0)
            next = bend + kArrowGutter;
        next += next % 2;
        addSegments(row, top, bend, next);
        for (std::uint32_t place = m_frame.rows.back().firstChild; place < m_frame.children.size(); ++place) {
            if (m_frame.children[place].box.bottom() > next) m_frame.tallChildren.push_back(place);
        }
        return next;
    }

    /// Puts a box's label on a side of its line where no curve passes. False if the curves must begin below it.
    bool fitLabel(std::uint32_t child, const Sweeps& sweeps, int roomStart, int top) {
        if (m_labelledLink[child] == kNone) return true;
        if (m_sizes.sideways() || m_boxes[child].bottom() < top) return false;
        Segment& line = m_lines[m_labelledLink[child]];
        const int reach = m_layers.children[child].size.labelReach;
        if (!sweeps.touch(line.from.x, line.from.x + reach)) return true;
        const bool alone = m_sizes.lineCount(m_layers.children[child].element) == 1;
        line.labelOnLeft = alone && line.from.x - reach >= roomStart && !sweeps.touch(line.from.x - reach, line.from.x);
        return line.labelOnLeft;
    }

    /// How far down the next row must begin for this line. The farther it goes sideways, the more height it gets.
    [[nodiscard]] int endOf(const Segment& line, std::uint32_t row, int bend, int labelsEnd) const {
        if (line.net == kNone) return bend;
        const int arrow = line.target != kNone ? Segment::kArrowLength : 0;
        const bool atBorder = row == 0 || row + 2 == m_layers.rowCount();
        const int sideways = std::abs(line.to.x - line.from.x);
        const int curve = sideways == 0 ? 0 : std::min(kTallestCurve, kLowestCurve + sideways / kCurveFlatness) + arrow;
        const int least = atBorder ? kBorderGutter : arrow > 0 ? kArrowGutter : kPlainGutter;
        return std::max(bend + std::max(least, curve), labelsEnd + kBelowLabel + arrow / 2);
    }

    /// The lines of a tall child begin in the row where its box ends, and run straight down to its last slot.
    void addSegments(std::uint32_t row, int top, int bend, int next) {
        for (std::uint32_t id = m_layers.linkStarts[row]; id < m_layers.linkStarts[row + 1]; ++id) {
            const std::uint32_t child = m_slots[m_layers.links[id].from].child;
            const int start = child == kNone ? top : std::max(top, m_boxes[child].bottom());
            const auto add = [&](Segment segment, bool labelled) {
                segment.from.y = start;
                segment.bend = std::max(bend, start);
                segment.to.y = next;
                segment.labelled = labelled && start == m_boxes[child].bottom();
                m_frame.segments.push_back(segment);
            };
            if (m_lines[id].net != kNone) {
                add(m_lines[id], child != kNone && m_labelledLink[child] == id);
                continue;
            }
            if (start >= next) continue;
            const NetId labelled = m_labelledLink[child] == kNone ? kNone : m_lines[m_labelledLink[child]].net;
            for (const Segment& stub : stubsOf(child)) add(stub, stub.net == labelled);
        }
    }

    /// One straight piece for each net that leaves the child.
    [[nodiscard]] std::vector<Segment> stubsOf(std::uint32_t child) const {
        std::vector<Segment> stubs;
        for (const std::uint32_t id : m_layers.linksOutOf[m_layers.children[child].lastSlot]) {
            const Segment& line = m_lines[id];
            if (stubs.empty() || stubs.back().net != line.net)
                stubs.push_back({.from = line.from, .to = line.from, .net = line.net, .guessed = true});
            stubs.back().guessed = stubs.back().guessed && line.guessed;
        }
        return stubs;
    }

    const Hierarchy& m_hierarchy;
    const Sizes& m_sizes;
    const Layers& m_layers;
    const std::vector<Layers::Slot>& m_slots;
    FrameSides m_sides;
    Frame m_frame;
    std::vector<Segment> m_lines;              ///< by link, with no y yet
    std::vector<Box> m_boxes;                  ///< by child
    std::vector<std::uint32_t> m_labelledLink; ///< by child
};

} // namespace

Frame draftFrame(const Layers& layers) {
    return frameBetween(sidesOf(layers), layers);
}

Frame routeFrame(const Hierarchy& hierarchy, const Sizes& sizes, const Layers& layers) {
    return Router(hierarchy, sizes, layers).route();
}

} // namespace netlens
