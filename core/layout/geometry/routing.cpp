#include "core/layout/geometry/routing.h"

#include "core/layout/hierarchy/guesses.h"

#include <algorithm>
#include <climits>
#include <tuple>

namespace netlens {
namespace {

constexpr int kPortSpacing = 14;
constexpr int kPortInset = 9; ///< from a box's corners
constexpr int kArrowGutter = 20;
constexpr int kPlainGutter = 8;
constexpr int kTallestCurve = 160;

/// One end of a link at a box.
struct LinkEnd {
    std::uint32_t slot;
    NetId net;
    int wanted; ///< the x of the other end
    int* x;
};

/// Gives the nets at one edge of a box a port each, in the order of their other ends. The one that can run straight
/// does, and the rest stand beside it. Returns the rightmost net.
NetId spreadPorts(const Layers::Slot& box, std::span<LinkEnd> ends) {
    if (ends.front().net == ends.back().net) {
        for (const LinkEnd& end : ends) *end.x = box.x;
        return ends.front().net;
    }
    const auto distance = [&](int x) { return std::abs(x - box.x); };
    std::vector<std::pair<int, NetId>> ports;
    for (const LinkEnd& end : ends) {
        if (ports.empty() || ports.back().second != end.net) ports.emplace_back(end.wanted, end.net);
        if (distance(end.wanted) < distance(ports.back().first)) ports.back().first = end.wanted;
    }
    std::ranges::sort(ports);

    const int reach = std::max(1, box.size.width / 2 - kPortInset);
    const int last = static_cast<int>(ports.size()) - 1;
    const auto nearest = std::ranges::min_element(ports, {}, [&](const auto& port) { return distance(port.first); });
    const bool straight = distance(nearest->first) <= reach / 2;
    const double anchorIndex = straight ? static_cast<double>(nearest - ports.begin()) : last / 2.0;
    const int anchor = straight ? nearest->first : box.x;
    for (int index = 0; index <= last; ++index) {
        const bool before = index < anchorIndex;
        const double room = before ? anchor - (box.x - reach) : box.x + reach - anchor;
        const double step =
            std::min<double>(kPortSpacing, room / std::max(0.5, before ? anchorIndex : last - anchorIndex));
        const int x = anchor + static_cast<int>((index - anchorIndex) * step);
        auto end = std::ranges::lower_bound(ends, ports[index].second, {}, &LinkEnd::net);
        for (; end != ends.end() && end->net == ports[index].second; ++end) *end->x = x;
    }
    return ports.back().second;
}

class Router {
public:
    Router(const Hierarchy& hierarchy, const Sizes& sizes, const Layers& layers)
        : m_hierarchy(hierarchy), m_sizes(sizes), m_layers(layers), m_slots(layers.slots),
          m_margins(sizes.marginsOf(layers.group)), m_labelledNet(layers.slots.size(), kNone) {}

    Frame route(const std::vector<std::uint32_t>& order) {
        m_frame.segments.reserve(m_layers.links.size());
        for (const Layers::Link& link : m_layers.links) {
            m_frame.segments.push_back({.from = {m_slots[link.from].x + link.fromOffset},
                                        .to = {m_slots[link.to].x + link.toOffset},
                                        .net = link.net,
                                        .target = isBox(link.to) ? m_slots[link.to].element : kNone});
        }
        markGuesses();
        assignPorts(true);
        assignPorts(false);
        fitWidth();
        int top = 0;
        for (std::uint32_t row = 0; row < m_layers.rowCount(); ++row) top = addRow(row, top, order);
        m_frame.height = top;
        m_frame.rows.push_back({top, static_cast<std::uint32_t>(m_frame.children.size()), m_layers.linkStarts.back()});
        m_frame.placeOfChild.resize(m_frame.children.size());
        for (std::uint32_t place = 0; place < m_frame.children.size(); ++place) {
            m_frame.placeOfChild[m_hierarchy.elements[m_frame.children[place].element].childIndex] = place;
        }
        return std::move(m_frame);
    }

private:
    [[nodiscard]] bool isBox(std::uint32_t slot) const {
        return m_slots[slot].element != kNone && m_sizes.frameOf(m_slots[slot].element) == nullptr;
    }

    /// Goes up from the last row, so that a line which branches is solid as far as it leads to a certain use.
    void markGuesses() {
        std::vector<bool> leadsToCertain(m_slots.size());
        for (std::size_t index = m_layers.links.size(); index-- > 0;) {
            const Layers::Link& link = m_layers.links[index];
            if (!m_hierarchy.nets[link.net].hasGuessedUse) continue;
            const Layers::Slot& end = m_slots[link.to];
            bool& guessed = m_frame.segments[index].guessed;
            if (end.element != kNone) {
                guessed = entersByGuess(m_hierarchy, link.net, end.element, UseKind::Line);
            } else if (end.row + 1 == m_layers.rowCount()) {
                guessed = leavesByGuess(m_hierarchy, link.net, m_layers.group, UseKind::Line);
            } else {
                guessed = !leadsToCertain[link.to];
            }
            if (!guessed) leadsToCertain[link.from] = true;
        }
    }

    void assignPorts(bool outgoing) {
        std::vector<LinkEnd> ends;
        ends.reserve(m_layers.links.size());
        for (std::size_t index = 0; index < m_layers.links.size(); ++index) {
            const Layers::Link& link = m_layers.links[index];
            Segment& segment = m_frame.segments[index];
            const LinkEnd end = outgoing ? LinkEnd{link.from, link.net, segment.to.x, &segment.from.x}
                                         : LinkEnd{link.to, link.net, segment.from.x, &segment.to.x};
            if (isBox(end.slot)) ends.push_back(end);
        }
        std::ranges::sort(ends, {}, [](const LinkEnd& end) { return std::pair(end.slot, end.net); });
        for (auto first = ends.begin(), end = first; first != ends.end(); first = end) {
            end = std::find_if(first, ends.end(), [&](const LinkEnd& each) { return each.slot != first->slot; });
            const NetId rightmost = spreadPorts(m_slots[first->slot], {first, end});
            if (outgoing && m_slots[first->slot].size.labelReach > 0) m_labelledNet[first->slot] = rightmost;
        }
    }

    void fitWidth() {
        int left = INT_MAX;
        int right = INT_MIN;
        for (const Layers::Slot& slot : m_slots) {
            left = std::min(left, slot.x - slot.size.width / 2 - m_margins.left);
            right = std::max(right, slot.x + std::max(slot.size.width / 2, slot.size.labelReach) + m_margins.other);
        }
        for (const std::uint32_t port : m_layers.inPorts) {
            left = std::min(left, m_slots[port].x - m_margins.beforePorts);
            right = std::max(right, m_slots[port].x + m_margins.afterPorts);
        }
        const int spare = std::max(0, m_margins.leastWidth - (right - left));
        m_shift = spare / 2 - left;
        m_frame.width = (right - left + spare + 1) / 2 * 2;
        for (const std::uint32_t port : m_layers.inPorts) m_frame.inPorts.push_back(m_slots[port].x + m_shift);
        for (const std::uint32_t port : m_layers.outPorts) m_frame.outPorts.push_back(m_slots[port].x + m_shift);
    }

    /// Returns the top of the next row.
    int addRow(std::uint32_t row, int top, const std::vector<std::uint32_t>& order) {
        const std::uint32_t firstLink = m_layers.linkStarts[row];
        m_frame.rows.push_back({top, static_cast<std::uint32_t>(m_frame.children.size()), firstLink});
        if (row + 1 == m_layers.rowCount()) return top;

        int bend = row == 0 ? m_margins.top : top;
        for (std::uint32_t place = m_layers.rowStarts[row]; place < m_layers.rowStarts[row + 1]; ++place) {
            const Layers::Slot& slot = m_slots[order[place]];
            if (slot.element == kNone) continue;
            const ChildSize& size = slot.size;
            m_frame.children.push_back(
                {slot.element, {slot.x - size.width / 2 + m_shift, top, size.width, size.height}});
            bend = std::max(bend, top + size.height + size.labelLength);
        }
        const std::span segments(m_frame.segments.data() + firstLink, m_layers.linksBelow(row).size());
        int next = bend + gutterFor(row, segments);
        if (row + 2 == m_layers.rowCount()) next = std::max(next, m_margins.leastHeight);
        next += next % 2;
        for (std::size_t index = 0; index < segments.size(); ++index) {
            const std::uint32_t source = m_layers.links[firstLink + index].from;
            Segment& segment = segments[index];
            segment.from = {segment.from.x + m_shift, top + m_slots[source].size.height};
            segment.bend = bend;
            segment.to = {segment.to.x + m_shift, next};
            segment.labelled = m_labelledNet[source] == segment.net;
            if (segment.labelled) m_labelledNet[source] = kNone;
        }
        return next;
    }

    /// The farther lines go sideways, the more height they get to do it in.
    [[nodiscard]] int gutterFor(std::uint32_t row, std::span<const Segment> segments) const {
        const bool atBorder = row == 0 || row + 2 == m_layers.rowCount();
        int height = atBorder ? std::min(kPlainGutter, m_margins.other) : kArrowGutter;
        for (const Segment& segment : segments) {
            const int sideways = std::abs(segment.to.x - segment.from.x);
            const int curve = sideways == 0 ? 0 : std::min(kTallestCurve, kPlainGutter + sideways / 8);
            height = std::max(height,
                              curve + (segment.target != kNone ? kPlainGutter + Segment::kArrowLength : kPlainGutter));
        }
        return height;
    }

    const Hierarchy& m_hierarchy;
    const Sizes& m_sizes;
    const Layers& m_layers;
    const std::vector<Layers::Slot>& m_slots;
    FrameMargins m_margins;
    std::vector<NetId> m_labelledNet; ///< by slot
    Frame m_frame;
    int m_shift = 0;
};

} // namespace

Frame routeFrame(const Hierarchy& hierarchy, const Sizes& sizes, const Layers& layers,
                 const std::vector<std::uint32_t>& order) {
    return Router(hierarchy, sizes, layers).route(order);
}

} // namespace netlens
