#include "core/layout/geometry/layers.h"

#include "core/layout/hierarchy/wiring.h"

#include <algorithm>

namespace netlens {
namespace {

constexpr int kLaneRoom = 12;
constexpr int kBoxMargin = 12; ///< on each side

/// Lines that would cost Graphviz more than they gain from it: very long ones, and those of a bundle.
constexpr std::uint32_t kLongestPlacedLane = 24;
constexpr std::uint32_t kLanesInBundle = 5;

/// Lines bend where they fork or join rather than along a chain, and at a join rather than at a fork.
constexpr int kMainPathWeight = 32;
constexpr int kPlainWeight = 2;
constexpr int kOnlyOutputWeight = 3;
constexpr int kOnlyInputWeight = 2;

class LayersBuilder {
public:
    LayersBuilder(Layers& layers, const Hierarchy& hierarchy, Sizes& sizes)
        : m_layers(layers), m_hierarchy(hierarchy), m_sizes(sizes), m_wiring(hierarchy, layers.group) {}

    void build() {
        countSlots();
        placeChildren();
        for (std::uint32_t wire = 0; wire < m_wiring.wires.size(); ++wire) addWire(wire);
        weighLinks();

        std::ranges::stable_sort(m_layers.links, {}, &Layers::Link::from);
        m_layers.linkStarts.assign(m_layers.rowStarts.size(), 0);
        for (const Layers::Link& link : m_layers.links) ++m_layers.linkStarts[m_layers.slots[link.from].row + 1];
        std::partial_sum(m_layers.linkStarts.begin(), m_layers.linkStarts.end(), m_layers.linkStarts.begin());
    }

private:
    [[nodiscard]] const Element& elementOf(std::uint32_t child) const {
        return m_hierarchy.elements[m_wiring.children[child]];
    }
    [[nodiscard]] std::uint32_t rowOf(std::uint32_t child) const { return elementOf(child).rank + 1; }

    /// The first row in which the wire has a slot, and the one after its last.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> rowsPassed(std::uint32_t wire) const {
        const Wiring::Wire& found = m_wiring.wires[wire];
        std::uint32_t end = found.leaves ? m_boxes.size() : 0;
        for (const std::uint32_t target : m_wiring.targets[wire]) end = std::max(end, rowOf(target));
        return {found.source == kNone ? 0 : rowOf(found.source) + 1, end};
    }

    void countSlots() {
        std::uint32_t rows = 2;
        for (std::uint32_t child = 0; child < m_wiring.children.size(); ++child)
            rows = std::max(rows, rowOf(child) + 2);
        m_boxes.assign(rows, 0);
        m_passing.assign(rows, 0);
        for (std::uint32_t child = 0; child < m_wiring.children.size(); ++child) ++m_boxes[rowOf(child)];
        for (std::uint32_t wire = 0; wire < m_wiring.wires.size(); ++wire) {
            for (auto [row, end] = rowsPassed(wire); row < end; ++row) ++m_passing[row];
        }
        m_layers.rowStarts.assign(rows + 1, 0);
        for (std::uint32_t row = 0; row < rows; ++row) {
            m_layers.rowStarts[row + 1] = m_layers.rowStarts[row] + m_boxes[row] + m_passing[row];
        }
        m_nextSlot = m_layers.rowStarts;
        m_layers.slots.resize(m_layers.rowStarts.back());
        m_layers.links.reserve(m_layers.slots.size() + m_wiring.wires.size());
    }

    std::uint32_t addSlot(const Layers::Slot& slot) {
        m_layers.slots[m_nextSlot[slot.row]] = slot;
        return m_nextSlot[slot.row]++;
    }

    void placeChildren() {
        for (std::uint32_t child = 0; child < m_wiring.children.size(); ++child) {
            const ChildSize size = m_sizes.ofChild(m_wiring.children[child]);
            const int room = 2 * std::max(size.width / 2 + kBoxMargin, size.labelReach);
            m_slotOfChild.push_back(addSlot({rowOf(child), m_wiring.children[child], size, room}));
        }
    }

    /// The child to which a wire carries the main path, or `kNone`.
    [[nodiscard]] std::uint32_t mainTargetOf(std::uint32_t wire) const {
        for (const std::uint32_t target : m_wiring.targets[wire]) {
            if (elementOf(target).onMainPath && elementOf(target).mainInput == m_wiring.wires[wire].net) return target;
        }
        return kNone;
    }

    [[nodiscard]] bool needsSideLane(std::uint32_t first, std::uint32_t end) const {
        if (end - first > kLongestPlacedLane) return true;
        // The rows of ports hold no boxes, and are crowded whenever a group takes many values.
        for (std::uint32_t row = std::max(first, 1U); row < std::min<std::size_t>(end, m_boxes.size() - 1); ++row) {
            if (m_passing[row] > kLanesInBundle + 2 * m_boxes[row]) return true;
        }
        return false;
    }

    [[nodiscard]] int portOffset(std::uint32_t child, NetId net, bool entering) const {
        const ElementId element = m_wiring.children[child];
        const Frame* frame = m_sizes.frameOf(element);
        if (frame == nullptr) return 0;
        const auto nets = (entering ? m_hierarchy.entering : m_hierarchy.leaving)[element];
        const auto index = std::ranges::lower_bound(nets, net) - nets.begin();
        return (entering ? frame->inPorts : frame->outPorts)[index] - frame->width / 2;
    }

    void addWire(std::uint32_t index) {
        const Wiring::Wire& wire = m_wiring.wires[index];
        const auto [first, end] = rowsPassed(index);
        const std::uint32_t mainTarget = mainTargetOf(index);
        const bool mainLeaves = wire.net == m_hierarchy.elements[m_layers.group].mainOutput;
        const std::uint32_t mainEnd = mainTarget != kNone ? rowOf(mainTarget) : mainLeaves ? end : first;
        // A residual goes aside only after it has fed the main path.
        const std::uint32_t firstAside = needsSideLane(mainEnd, end) ? mainEnd : end;
        Layers::Lane lane;
        for (std::uint32_t row = first; row < end; ++row)
            lane.push_back(addSlot({.row = row, .room = kLaneRoom, .sideLane = row >= firstAside}));

        const auto addLink = [&, first = first](std::uint32_t to, int toOffset, int weight) {
            const std::uint32_t row = m_layers.slots[to].row;
            const bool fromSource = row == first;
            m_layers.links.push_back({fromSource ? m_slotOfChild[wire.source] : lane[row - 1 - first], to, wire.net,
                                      fromSource ? portOffset(wire.source, wire.net, false) : 0, toOffset, weight});
        };
        for (std::uint32_t row = std::max(first, 1U); row < end; ++row) {
            addLink(lane[row - first], 0, row < mainEnd ? kMainPathWeight : kPlainWeight);
        }
        for (const std::uint32_t target : m_wiring.targets[index]) {
            addLink(m_slotOfChild[target], portOffset(target, wire.net, true),
                    target == mainTarget ? kMainPathWeight : kPlainWeight);
        }
        if (wire.source == kNone) m_layers.inPorts.push_back(lane.front());
        if (wire.leaves) m_layers.outPorts.push_back(lane.back());
        if (firstAside < end) m_layers.lanes.emplace_back(lane.begin() + (firstAside - first), lane.end());
        if (firstAside > first + 1) m_layers.lanes.emplace_back(lane.begin(), lane.begin() + (firstAside - first));
    }

    void weighLinks() {
        std::vector<std::uint32_t> outputs(m_layers.slots.size());
        std::vector<std::uint32_t> inputs(m_layers.slots.size());
        for (const Layers::Link& link : m_layers.links) {
            ++outputs[link.from];
            ++inputs[link.to];
        }
        for (Layers::Link& link : m_layers.links) {
            if (link.weight == kMainPathWeight)
                m_layers.slots[link.from].onMainPath = m_layers.slots[link.to].onMainPath = true;
            link.weight +=
                (outputs[link.from] == 1 ? kOnlyOutputWeight : 0) + (inputs[link.to] == 1 ? kOnlyInputWeight : 0);
        }
    }

    Layers& m_layers;
    const Hierarchy& m_hierarchy;
    Sizes& m_sizes;
    Wiring m_wiring;
    std::vector<std::uint32_t> m_boxes;   ///< by row
    std::vector<std::uint32_t> m_passing; ///< by row
    std::vector<std::uint32_t> m_nextSlot;
    std::vector<std::uint32_t> m_slotOfChild;
};

} // namespace

Layers::Layers(const Hierarchy& hierarchy, ElementId groupId, Sizes& sizes) : group(groupId) {
    LayersBuilder(*this, hierarchy, sizes).build();
}

} // namespace netlens
