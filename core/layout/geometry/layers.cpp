#include "core/layout/geometry/layers.h"

#include "core/layout/geometry/rows.h"
#include "core/layout/geometry/strands.h"

#include <algorithm>

namespace netlens {
namespace {

// The margins on each side of a slot. A frame has its own padding, and needs less than a box.
constexpr int kLaneMargin = 5;
constexpr int kFrameMargin = 4;

/// Sets how far each of the child's slots extends to the left and right of its strand.
void claimRoom(Layers& layers, const Layers::Child& child) {
    const int half = child.size.width / 2 + (child.size.isFrame ? kFrameMargin : Layers::kBoxMargin);
    const int labelEnd = child.size.labelReach + (child.size.labelsEachLine ? child.size.width / 2 : 0);
    for (std::uint32_t slot = child.firstSlot;; slot = layers.links[layers.linksOutOf[slot].front()].to) {
        layers.slots[slot].left = half + child.axis;
        layers.slots[slot].right = std::max(half, labelEnd) - child.axis;
        if (slot == child.lastSlot) return;
    }
}

class LayersBuilder {
public:
    LayersBuilder(Layers& layers, const Hierarchy& hierarchy, LayoutMetrics& metrics)
        : m_layers(layers), m_hierarchy(hierarchy), m_metrics(metrics), m_wiring(hierarchy, layers.group) {}

    void build() {
        std::vector<int> heights;
        m_layers.children.reserve(m_wiring.children.size());
        for (const ElementId element : m_wiring.children) {
            m_layers.children.push_back({element, m_metrics.ofChild(element)});
            heights.push_back(m_layers.children.back().size.height);
        }
        m_rows = assignRows(m_hierarchy, m_layers.group, m_wiring, heights);
        m_layers.estimatedHeight = m_layers.margins.top + m_rows.height;
        m_layers.leastDepths = m_rows.leastDepths;
        countSlots();
        for (std::uint32_t child = 0; child < heights.size(); ++child) addChild(child);
        for (std::uint32_t wire = 0; wire < m_wiring.wires.size(); ++wire) addWire(wire);
        indexLinks();
        for (std::uint32_t child = 0; child < heights.size(); ++child) m_layers.adoptFrame(child, m_metrics);
        formStrands(m_layers);
        // The strands have given the children their axes.
        for (std::uint32_t child = 0; child < heights.size(); ++child) m_layers.adoptFrame(child, m_metrics);
    }

private:
    [[nodiscard]] bool isDrawn(std::uint32_t wire) const {
        return m_metrics.bundles().hasLine(m_wiring.wires[wire].net);
    }

    void countSlots() {
        std::vector<std::uint32_t>& starts = m_layers.rowStarts;
        starts.assign(m_rows.count + 1, 0);
        const auto count = [&](RowRange range) {
            for (std::uint32_t row = range.first; row < range.end; ++row) ++starts[row + 1];
        };
        std::ranges::for_each(m_rows.ofChild, count);
        for (std::uint32_t wire = 0; wire < m_wiring.wires.size(); ++wire) {
            if (isDrawn(wire)) count(m_rows.passedBy(m_wiring, wire));
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        m_nextSlot = starts;
        m_layers.slots.resize(starts.back());
        m_layers.links.reserve(m_layers.slots.size() + m_wiring.wires.size());
    }

    std::uint32_t addSlot(const Layers::Slot& slot) {
        m_layers.slots[m_nextSlot[slot.row]] = slot;
        return m_nextSlot[slot.row]++;
    }

    void addChild(std::uint32_t index) {
        Layers::Child& child = m_layers.children[index];
        const auto [first, end] = m_rows.ofChild[index];
        child.firstSlot = child.lastSlot = addSlot({first, index});
        for (std::uint32_t row = first + 1; row < end; ++row) {
            m_layers.links.push_back({child.lastSlot, addSlot({row, index})});
            child.lastSlot = m_layers.links.back().to;
        }
    }

    /// The child to which a wire carries the main path, or `kNone`.
    [[nodiscard]] std::uint32_t mainTargetOf(std::uint32_t wire) const {
        for (const std::uint32_t target : m_wiring.targets[wire]) {
            const Element& element = m_hierarchy.elements[m_wiring.children[target]];
            if (element.onMainPath && carries(wire, element.mainInput)) return target;
        }
        return kNone;
    }

    [[nodiscard]] bool carries(std::uint32_t wire, NetId net) const {
        return net != kNone && m_metrics.bundles().carrierOf(net) == m_wiring.wires[wire].net;
    }

    void addWire(std::uint32_t index) {
        const Wiring::Wire& wire = m_wiring.wires[index];
        if (wire.source == kNone) m_layers.inPorts.push_back(kNone);
        if (wire.leaves) m_layers.outPorts.push_back(kNone);
        if (!isDrawn(index)) return;

        const auto [first, end] = m_rows.passedBy(m_wiring, index);
        const std::uint32_t mainTarget = mainTargetOf(index);
        const bool mainLeaves = carries(index, m_hierarchy.elements[m_layers.group].mainOutput);
        const std::uint32_t mainEnd = mainTarget != kNone ? m_rows.ofChild[mainTarget].first : mainLeaves ? end : first;
        std::vector<std::uint32_t> lane;
        for (std::uint32_t row = first; row < end; ++row)
            lane.push_back(addSlot({row, kNone, kLaneMargin, kLaneMargin}));
        // A line with no consumer in the very next row can have its label there, beside its lane.
        const bool skipsNextRow =
            std::ranges::none_of(m_wiring.targets[index], [&, first = first](std::uint32_t target) {
                return m_rows.ofChild[target].first == first;
            });
        if (wire.source != kNone && m_layers.children[wire.source].size.labelsEachLine && skipsNextRow &&
            first + 1 < m_rows.count && !m_metrics.sideways()) {
            m_layers.slots[lane.front()].labelled = true;
            m_layers.slots[lane.front()].right += m_metrics.labelReach(wire.net);
        }

        const auto addLink = [&, first = first](std::uint32_t to, bool onMainPath) {
            const std::uint32_t row = m_layers.slots[to].row;
            const std::uint32_t from = row == first ? m_layers.children[wire.source].lastSlot : lane[row - 1 - first];
            m_layers.links.push_back({.from = from, .to = to, .net = wire.net, .onMainPath = onMainPath});
        };
        for (std::uint32_t row = std::max(first, 1U); row < end; ++row) addLink(lane[row - first], row < mainEnd);
        for (const std::uint32_t target : m_wiring.targets[index])
            addLink(m_layers.children[target].firstSlot, target == mainTarget);
        if (wire.source == kNone) m_layers.inPorts.back() = lane.front();
        if (wire.leaves) m_layers.outPorts.back() = lane.back();
    }

    void indexLinks() {
        std::vector<Layers::Link>& links = m_layers.links;
        std::ranges::stable_sort(links, {}, &Layers::Link::from);
        m_layers.linkStarts.assign(m_layers.rowStarts.size(), 0);
        for (const Layers::Link& link : links) ++m_layers.linkStarts[m_layers.slots[link.from].row + 1];
        std::partial_sum(m_layers.linkStarts.begin(), m_layers.linkStarts.end(), m_layers.linkStarts.begin());
        IndexLists::Pairs pairs(links.size());
        for (std::uint32_t link = 0; link < links.size(); ++link) pairs[link] = {links[link].to, link};
        m_layers.linksInto = IndexLists(m_layers.slots.size(), pairs);
        for (std::uint32_t link = 0; link < links.size(); ++link) pairs[link] = {links[link].from, link};
        m_layers.linksOutOf = IndexLists(m_layers.slots.size(), pairs);
    }

    Layers& m_layers;
    const Hierarchy& m_hierarchy;
    LayoutMetrics& m_metrics;
    Wiring m_wiring;
    Rows m_rows;
    std::vector<std::uint32_t> m_nextSlot;
};

} // namespace

Layers::Layers(const Hierarchy& hierarchy, ElementId groupId, LayoutMetrics& metrics)
    : group(groupId), margins(metrics.marginsOf(groupId)) {
    LayersBuilder(*this, hierarchy, metrics).build();
}

std::vector<std::uint32_t> Layers::orderedRow(std::uint32_t row) const {
    std::vector<std::uint32_t> ordered(rowStarts[row + 1] - rowStarts[row]);
    std::iota(ordered.begin(), ordered.end(), rowStarts[row]);
    std::ranges::sort(ordered, {}, [&](std::uint32_t slot) { return places[slots[slot].strand]; });
    return ordered;
}

void Layers::adoptFrame(std::uint32_t index, const LayoutMetrics& metrics) {
    Child& child = children[index];
    if (const Frame* frame = metrics.frameOf(child.element)) {
        child.size = {.width = frame->width, .height = frame->height, .isFrame = true};
        child.mirrored = false;
        const auto portOf = [&](const Link& link) {
            return metrics.portOffset(child.element, link.net, link.to == child.firstSlot);
        };
        child.axis = child.axisLink == kNone ? 0 : portOf(links[child.axisLink]);
        for (const std::uint32_t link : linksInto[child.firstSlot])
            links[link].toOffset = portOf(links[link]) - child.axis;
        for (const std::uint32_t link : linksOutOf[child.lastSlot])
            links[link].fromOffset = portOf(links[link]) - child.axis;
    }
    claimRoom(*this, child);
}

void Layers::mirrorChild(std::uint32_t index) {
    Child& child = children[index];
    child.mirrored = !child.mirrored;
    child.axis = -child.axis;
    for (const std::uint32_t link : linksInto[child.firstSlot]) links[link].toOffset *= -1;
    for (const std::uint32_t link : linksOutOf[child.lastSlot]) links[link].fromOffset *= -1;
    claimRoom(*this, child);
}

void Layers::mirror() {
    for (std::uint32_t& place : places) place = strandCount() - 1 - place;
    for (std::uint32_t child = 0; child < children.size(); ++child) {
        if (children[child].mayMirror) mirrorChild(child);
    }
}

} // namespace netlens
