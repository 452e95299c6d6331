#include "core/layout/geometry/ports.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr int kPortInset = 11; ///< from a box's corners
constexpr int kSinglePortInset = 20;

/// One end of a link at a box.
struct LinkEnd {
    NetId net;
    int wanted; ///< the x of the other end
    int* x;
};

} // namespace

int singlePortX(const Box& box, int wanted, int roomOnRight) {
    const int middle = box.x + box.width / 2;
    return std::clamp(wanted, std::min(middle, box.x + kSinglePortInset),
                      std::max(middle, box.right() - std::max(kSinglePortInset, roomOnRight)));
}

void spreadPorts(const Box& box, std::span<const std::uint32_t> links, bool outgoing, int spacing,
                 std::vector<Segment>& segments) {
    if (links.size() < 2) return;
    std::vector<LinkEnd> ends;
    for (const std::uint32_t link : links) {
        Segment& each = segments[link];
        ends.push_back({each.net, (outgoing ? each.to : each.from).x, &(outgoing ? each.from : each.to).x});
    }
    std::ranges::sort(ends, {}, &LinkEnd::net);
    if (ends.front().net == ends.back().net) return;

    const int middle = box.x + box.width / 2;
    const auto distance = [&](int x) { return std::abs(x - middle); };
    // For each net, the x that it wants: that of its other end which is nearest to the box's middle.
    std::vector<std::pair<int, NetId>> ports;
    for (const LinkEnd& end : ends) {
        if (ports.empty() || ports.back().second != end.net) ports.emplace_back(end.wanted, end.net);
        if (distance(end.wanted) < distance(ports.back().first)) ports.back().first = end.wanted;
    }
    std::ranges::sort(ports);

    const int reach = std::max(1, box.width / 2 - kPortInset);
    const int last = static_cast<int>(ports.size()) - 1;
    const auto nearest = std::ranges::min_element(ports, {}, [&](const auto& port) { return distance(port.first); });
    const bool straight = distance(nearest->first) <= reach / 2;
    const double anchorIndex = straight ? static_cast<double>(nearest - ports.begin()) : last / 2.0;
    const int anchor = straight ? nearest->first : middle;
    for (int index = 0; index <= last; ++index) {
        const bool before = index < anchorIndex;
        const double room = before ? anchor - (middle - reach) : middle + reach - anchor;
        const double step = std::min<double>(spacing, room / std::max(0.5, before ? anchorIndex : last - anchorIndex));
        int x = anchor + static_cast<int>((index - anchorIndex) * step);
        // A line from the side ends as near to that side as the ports beyond it allow.
        const int beyond = static_cast<int>((before ? index : last - index) * step);
        if (!outgoing && index != anchorIndex) {
            const int farthest = before ? middle - reach + beyond : middle + reach - beyond;
            const int wanted = ports[index].first;
            x = before ? std::min(x, std::max(wanted, farthest)) : std::max(x, std::min(wanted, farthest));
        }
        auto end = std::ranges::lower_bound(ends, ports[index].second, {}, &LinkEnd::net);
        for (; end != ends.end() && end->net == ports[index].second; ++end) *end->x = x;
    }
}

} // namespace netlens
