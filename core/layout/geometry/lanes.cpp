#include "core/layout/geometry/lanes.h"

#include <algorithm>
#include <climits>
#include <map>
#include <tuple>

namespace netlens {
namespace {

class LaneSettler {
public:
    explicit LaneSettler(Layers& layers)
        : m_layers(layers), m_slots(layers.slots), m_order(layers.slots.size()), m_placeOfSlot(layers.slots.size()) {
        std::iota(m_order.begin(), m_order.end(), 0);
    }

    std::vector<std::uint32_t> settle() {
        orderAlikePorts();
        std::ranges::stable_sort(m_layers.lanes, {}, &Layers::Lane::size);
        sortRows();
        separateRows();
        // Outer lanes are the longer ones, and make room for those inside.
        for (auto lane = m_layers.lanes.rbegin(); lane != m_layers.lanes.rend(); ++lane) {
            if (!m_slots[lane->front()].sideLane) straighten(*lane);
        }
        placeSideLanes();
        sortRows();
        return std::move(m_order);
    }

private:
    /// Ports that feed only one and the same box can trade places. They get the order of the parent's side lanes, in
    /// which the latest value is innermost.
    void orderAlikePorts() {
        const std::span<const Layers::Link> links = m_layers.linksBelow(0);
        std::map<std::uint32_t, std::vector<std::uint32_t>> portsByTarget;
        for (std::size_t index = links.size(); index-- > 0;) {
            const Layers::Link& link = links[index];
            const bool alone = (index == 0 || links[index - 1].from != link.from) &&
                               (index + 1 == links.size() || links[index + 1].from != link.from);
            const Layers::Slot& port = m_slots[link.from];
            if (alone && link.toOffset == 0 && !port.onMainPath && !port.sideLane)
                portsByTarget[link.to].push_back(link.from);
        }
        for (const auto& [target, ports] : portsByTarget) {
            std::vector<int> places;
            for (const std::uint32_t port : ports) places.push_back(m_slots[port].x);
            std::ranges::sort(places);
            for (std::size_t index = 0; index < ports.size(); ++index) m_slots[ports[index]].x = places[index];
        }
    }

    void sortRows() {
        for (std::uint32_t row = 0; row < m_layers.rowCount(); ++row) {
            std::sort(m_order.begin() + m_layers.rowStarts[row], m_order.begin() + m_layers.rowStarts[row + 1],
                      [&](std::uint32_t a, std::uint32_t b) {
                          return std::tie(m_slots[a].sideLane, m_slots[a].x, a) <
                                 std::tie(m_slots[b].sideLane, m_slots[b].x, b);
                      });
        }
        for (std::uint32_t place = 0; place < m_order.size(); ++place) m_placeOfSlot[m_order[place]] = place;
    }

    /// The slot next to `slot` in its row, outside the side lanes; null if there is none.
    [[nodiscard]] const Layers::Slot* neighbour(std::uint32_t slot, int step) const {
        const std::uint32_t place = m_placeOfSlot[slot] + step;
        if (place >= m_order.size()) return nullptr;
        const Layers::Slot& other = m_slots[m_order[place]];
        return other.row == m_slots[slot].row && !other.sideLane ? &other : nullptr;
    }

    [[nodiscard]] std::pair<int, int> freeRange(std::uint32_t slot) const {
        const Layers::Slot* left = neighbour(slot, -1);
        const Layers::Slot* right = neighbour(slot, 1);
        const int room = m_slots[slot].room;
        return {left != nullptr ? left->x + (left->room + room) / 2 : INT_MIN,
                right != nullptr ? right->x - (right->room + room) / 2 : INT_MAX};
    }

    /// Graphviz rounds its positions, so we make sure ourselves that no slots overlap.
    void separateRows() {
        for (const std::uint32_t slot : m_order) {
            if (!m_slots[slot].sideLane) m_slots[slot].x = std::max(m_slots[slot].x, freeRange(slot).first);
        }
    }

    /// Gives one x to each longest run of the lane's slots that has one in common.
    void straighten(const Layers::Lane& lane) {
        for (std::size_t first = 0, end = 0; first < lane.size(); first = end) {
            int least = INT_MIN;
            int most = INT_MAX;
            for (; end < lane.size(); ++end) {
                const Layers::Slot& slot = m_slots[lane[end]];
                const auto [low, high] = slot.onMainPath ? std::pair(slot.x, slot.x) : freeRange(lane[end]);
                if (end > first && (low > most || high < least)) break;
                least = std::max(least, low);
                most = std::min(most, high);
            }
            const int x = std::max(least, std::min(most, m_slots[lane[(first + end - 1) / 2]].x));
            for (std::size_t index = first; index < end; ++index) m_slots[lane[index]].x = x;
        }
    }

    void placeSideLanes() {
        std::vector<int> rightEdges(m_layers.rowCount(), INT_MIN);
        for (const Layers::Slot& slot : m_slots) {
            if (!slot.sideLane) rightEdges[slot.row] = std::max(rightEdges[slot.row], slot.x + slot.room / 2);
        }
        for (const Layers::Lane& lane : m_layers.lanes) {
            if (!m_slots[lane.front()].sideLane) continue;
            int edge = INT_MIN;
            for (const std::uint32_t slot : lane) edge = std::max(edge, rightEdges[m_slots[slot].row]);
            if (edge == INT_MIN) edge = 0;
            for (const std::uint32_t id : lane) {
                Layers::Slot& slot = m_slots[id];
                slot.x = edge + slot.room / 2;
                rightEdges[slot.row] = edge + slot.room;
            }
        }
    }

    Layers& m_layers;
    std::vector<Layers::Slot>& m_slots;
    std::vector<std::uint32_t> m_order;
    std::vector<std::uint32_t> m_placeOfSlot;
};

} // namespace

std::vector<std::uint32_t> settleLanes(Layers& layers) {
    return LaneSettler(layers).settle();
}

} // namespace netlens
