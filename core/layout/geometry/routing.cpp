#include "core/layout/geometry/routing.h"

#include "core/layout/geometry/labels.h"
#include "core/layout/geometry/ports.h"
#include "core/layout/geometry/sides.h"
#include "core/layout/hierarchy/guesses.h"

#include <algorithm>
#include <climits>

namespace netlens {
namespace {

constexpr int kPortSpacing = 12;
constexpr int kArrowGutter = 16;
constexpr int kPlainGutter = 10;
constexpr int kBorderGutter = 6;
constexpr int kBelowHeading = 3;
constexpr int kBelowLabel = 2;
constexpr int kLowestCurve = 8;
constexpr int kTallestCurve = 160;
/// A curve gets one more unit of height for each this many units that it goes sideways.
constexpr int kCurveFlatness = 20;

Frame frameBetween(const FrameSides& sides, const Layers& layers) {
    Frame frame{.width = sides.right - sides.left, .height = layers.estimatedHeight, .heading = sides.heading};
    const auto portAt = [&](std::uint32_t slot) { return slot == kNone ? 0 : layers.xOf(slot) - sides.left; };
    std::ranges::transform(layers.inPorts, std::back_inserter(frame.inPorts), portAt);
    std::ranges::transform(layers.outPorts, std::back_inserter(frame.outPorts), portAt);
    return frame;
}

class Router {
public:
    Router(const Hierarchy& hierarchy, LayoutMetrics& metrics, const Layers& layers)
        : m_hierarchy(hierarchy), m_metrics(metrics), m_layers(layers), m_slots(layers.slots), m_sides(sidesOf(layers)),
          m_frame(frameBetween(m_sides, layers)), m_boxes(layers.children.size()) {}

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
        m_frame.children.reserve(m_boxes.size());
        m_frame.rows.reserve(m_layers.rowCount());
        m_frame.placeOfChild.resize(m_boxes.size());
        int top = 0;
        for (std::uint32_t row = 0; row + 1 < m_layers.rowCount(); ++row) top = addRow(row, top);
        m_frame.height = top;
        beginRow(top);
        return std::move(m_frame);
    }

private:
    [[nodiscard]] bool isBox(std::uint32_t child) const {
        return child != kNone && m_metrics.frameOf(m_layers.children[child].element) == nullptr;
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
            const bool spaced = child.size.labelsEachLine && !m_metrics.sideways();
            const auto outputs = m_layers.linksOutOf[child.lastSlot];
            if (!isBox(index)) continue;
            spreadPorts(m_boxes[index], outputs, true, spaced ? child.size.labelReach : kPortSpacing, m_lines);
            if (outputs.size() != 1 || m_metrics.sideways()) continue;
            Segment& line = m_lines[outputs.front()];
            line.from.x = singlePortX(m_boxes[index], line.to.x, child.size.labelReach);
        }
        for (std::uint32_t index = 0; index < m_boxes.size(); ++index) {
            if (!isBox(index)) continue;
            const auto inputs = m_layers.linksInto[m_layers.children[index].firstSlot];
            spreadPorts(m_boxes[index], inputs, false, kPortSpacing, m_lines);
            if (inputs.size() != 1) continue;
            Segment& line = m_lines[inputs.front()];
            line.to.x = singlePortX(m_boxes[index], line.from.x, 0);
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
        const CurveSpans curves(lines);
        const std::vector<std::uint32_t> ordered = m_layers.orderedRow(row);
        int bend = row == 0 ? m_layers.margins.top : top;
        int labelsEnd = 0;
        int freeFrom = 0;
        std::optional<int> besideTall; // the least top of the next row that the tall children which go on ask for
        for (const std::uint32_t slot : ordered) {
            const int roomStart = std::exchange(freeFrom, m_layers.xOf(slot) + m_slots[slot].right - m_sides.left);
            const std::uint32_t index = m_slots[slot].child;
            if (m_slots[slot].labelled) {
                m_lines[m_layers.linksOutOf[slot].front()].labelled = true;
                bend = std::max(bend, top + ChildSize::kLabelHeight);
            }
            if (index == kNone) continue;
            const Layers::Child& child = m_layers.children[index];
            Box& box = m_boxes[index];
            if (slot == child.firstSlot) {
                box.y = top;
                chooseLabels(child);
                m_frame.placeOfChild[index] = m_frame.children.size();
                m_frame.children.push_back({child.element, box});
            }
            const int labelEnd = box.bottom() + child.size.labelLength;
            if (slot != child.lastSlot) {
                // A tall child goes on beside the gutter, unless a curve must pass under it.
                if (curves.touch(box.x, box.right())) bend = std::max(bend, labelEnd);
                const int depth = m_layers.leastDepths[row + 1] - m_layers.leastDepths[m_slots[child.firstSlot].row];
                besideTall = std::min(besideTall.value_or(INT_MAX), box.y + std::min(depth, box.height));
                continue;
            }
            labelsEnd = std::max(labelsEnd, labelEnd);
            bend = std::max(bend, fitLabels(child, curves, roomStart, top) ? box.bottom() : labelEnd);
        }
        const int belowHeading = m_layers.group == Hierarchy::kRoot ? 0 : kBelowHeading;
        int next = bend + (row > 0 ? kBorderGutter : belowHeading);
        for (const Segment& line : lines) next = std::max(next, endOf(line, row, bend, labelsEnd));
        if (row + 2 == m_layers.rowCount())
            next = std::max(next, m_layers.margins.leastHeight);
        else if (lines.empty() && row > 0)
            next = bend + kArrowGutter;
        next = std::max(next, besideTall.value_or(next));
        addSegments(row, top, bend, next);
        for (std::uint32_t place = m_frame.rows.back().firstChild; place < m_frame.children.size(); ++place) {
            if (m_frame.children[place].box.bottom() > next) m_frame.tallChildren.push_back(place);
        }
        return next;
    }

    /// One link for each line that leaves a child, from left to right.
    [[nodiscard]] std::vector<std::uint32_t> linesOf(const Layers::Child& child) const {
        const auto links = m_layers.linksOutOf[child.lastSlot];
        std::vector<std::uint32_t> lines;
        std::ranges::unique_copy(links, std::back_inserter(lines), {},
                                 [&](std::uint32_t id) { return m_lines[id].net; });
        std::ranges::sort(lines, {}, [&](std::uint32_t id) { return m_lines[id].from.x; });
        return lines;
    }

    void chooseLabels(const Layers::Child& child) {
        const std::vector<std::uint32_t> lines =
            child.size.labelReach > 0 ? linesOf(child) : std::vector<std::uint32_t>();
        for (const std::uint32_t id : lines) {
            const bool hasOwn = child.size.labelsEachLine && m_metrics.labelReach(m_lines[id].net) > 0;
            const bool standsForAll =
                !child.size.labelsEachLine && id == (m_metrics.sideways() ? lines.front() : lines.back());
            m_lines[id].labelled = standsForAll || (hasOwn && !m_slots[m_layers.links[id].to].labelled);
        }
    }

    /// Chooses the side of each of the child's labels. False if the curves must begin below them.
    bool fitLabels(const Layers::Child& child, const CurveSpans& curves, int roomStart, int top) {
        if (child.size.labelReach == 0) return true;
        if (m_metrics.sideways() || m_boxes[m_slots[child.lastSlot].child].bottom() < top) return false;
        const std::vector<std::uint32_t> lines = linesOf(child);
        bool clear = true;
        for (std::size_t place = 0; place < lines.size(); ++place) {
            Segment& line = m_lines[lines[place]];
            const int reach = m_metrics.labelReach(line.net);
            const int roomEnd = place + 1 < lines.size() ? m_lines[lines[place + 1]].from.x : INT_MAX;
            if (line.labelled) clear = fitLabel(line, {reach, roomStart, roomEnd}, curves) && clear;
            roomStart = line.from.x + (line.labelled && !line.labelOnLeft ? reach : 0);
        }
        return clear;
    }

    /// How far down the next row must begin for this line. The farther it goes sideways, the more height it gets.
    [[nodiscard]] int endOf(const Segment& line, std::uint32_t row, int bend, int labelsEnd) const {
        if (line.net == kNone) return bend;
        const int arrow = line.target != kNone ? Segment::kArrowLength : 0;
        const bool atBorder = row == 0 || row + 2 == m_layers.rowCount();
        const int sideways = std::abs(line.to.x - line.from.x);
        const int curve = sideways == 0 ? 0 : std::min(kTallestCurve, kLowestCurve + sideways / kCurveFlatness) + arrow;
        const int least = atBorder ? 0 : arrow > 0 ? kArrowGutter : kPlainGutter;
        return std::max(bend + std::max(least, curve), labelsEnd + kBelowLabel + arrow / 2);
    }

    /// The lines of a tall child begin in the row where its box ends, and run straight down to its last slot.
    void addSegments(std::uint32_t row, int top, int bend, int next) {
        for (std::uint32_t id = m_layers.linkStarts[row]; id < m_layers.linkStarts[row + 1]; ++id) {
            const std::uint32_t child = m_slots[m_layers.links[id].from].child;
            const int start = child == kNone ? top : std::max(top, m_boxes[child].bottom());
            const auto add = [&](Segment segment) {
                segment.from.y = start;
                segment.bend = std::max(bend, start);
                segment.to.y = next;
                segment.labelled = segment.labelled && (child == kNone || start == m_boxes[child].bottom());
                m_frame.segments.push_back(segment);
            };
            if (m_lines[id].net != kNone) {
                add(m_lines[id]);
            } else if (start < next) {
                std::ranges::for_each(stubsOf(child), add);
            }
        }
    }

    /// One straight piece for each net that leaves the child.
    [[nodiscard]] std::vector<Segment> stubsOf(std::uint32_t child) const {
        std::vector<Segment> stubs;
        for (const std::uint32_t id : m_layers.linksOutOf[m_layers.children[child].lastSlot]) {
            const Segment& line = m_lines[id];
            if (stubs.empty() || stubs.back().net != line.net)
                stubs.push_back(
                    {.from = line.from, .to = line.from, .net = line.net, .labelled = line.labelled, .guessed = true});
            stubs.back().guessed = stubs.back().guessed && line.guessed;
        }
        return stubs;
    }

    const Hierarchy& m_hierarchy;
    LayoutMetrics& m_metrics;
    const Layers& m_layers;
    const std::vector<Layers::Slot>& m_slots;
    FrameSides m_sides;
    Frame m_frame;
    std::vector<Segment> m_lines; ///< by link, with no y yet
    std::vector<Box> m_boxes;     ///< by child
};

} // namespace

Frame draftFrame(const Layers& layers) {
    return frameBetween(sidesOf(layers), layers);
}

Frame routeFrame(const Hierarchy& hierarchy, LayoutMetrics& metrics, const Layers& layers) {
    return Router(hierarchy, metrics, layers).route();
}

} // namespace netlens
