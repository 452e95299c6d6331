#include "core/layout/hierarchy/main_path.h"

#include "core/layout/hierarchy/wiring.h"

#include <algorithm>

namespace netlens {
namespace {

/// What a box with weights adds to a path's score, where a node adds about 1. So an embedding outweighs the few dozen
/// nodes that build a mask.
constexpr std::uint64_t kScoreOfWeights = 100;
/// A constant with fewer elements is an axis or a scale, and does not count as weights.
constexpr std::uint64_t kFewestParameters = 5;
/// More than any path can collect, so that a group's path starts where its parent's path enters.
constexpr std::uint64_t kScoreOfMainInput = std::uint64_t{1} << 40U;

std::uint64_t ownScore(const Element& element) {
    return element.boxCount + 1 + (element.weights.parameters >= kFewestParameters ? kScoreOfWeights : 0);
}

/// For each box, the score of the best path through the whole model that ends with it.
std::vector<std::uint64_t> depthsOfBoxes(const Hierarchy& hierarchy) {
    std::vector<std::uint64_t> depths(hierarchy.elements.size());
    for (ElementId id = 0; id < depths.size(); ++id) {
        if (hierarchy.elements[id].isGroup()) continue;
        for (const NetId net : hierarchy.entering[id])
            depths[id] = std::max(depths[id], depths[hierarchy.nets[net].source]);
        depths[id] += ownScore(hierarchy.elements[id]);
    }
    return depths;
}

/// Sets `mainInput` of the groups that the best path through the whole model enters. Their parents cannot tell which of
/// their inputs that is.
void markEntries(Hierarchy& hierarchy, const std::vector<std::uint64_t>& depths) {
    const auto depthOf = [&](NetId net) { return depths[hierarchy.nets[net].source]; };
    auto box = static_cast<ElementId>(std::ranges::max_element(depths) - depths.begin());
    while (!hierarchy.entering[box].empty()) {
        const NetId net = std::ranges::max(hierarchy.entering[box], {}, depthOf);
        ElementId group = hierarchy.elements[box].parent;
        box = hierarchy.nets[net].source;
        for (; !hierarchy.contains(group, box); group = hierarchy.elements[group].parent)
            hierarchy.elements[group].mainInput = net;
    }
}

class MainPathFinder {
public:
    MainPathFinder(Hierarchy& hierarchy, ElementId group, const std::vector<std::uint64_t>& depths)
        : m_hierarchy(hierarchy), m_group(hierarchy.elements[group]), m_wiring(hierarchy, group), m_depths(depths),
          m_scores(m_wiring.children.size()), m_via(m_wiring.children.size(), kNone) {}

    void run() {
        for (std::uint32_t child = 0; child < m_scores.size(); ++child) {
            Element& element = elementOf(child);
            const auto inputs = m_wiring.inputs[child];
            const auto entry =
                std::ranges::find(inputs, element.mainInput, [&](auto wire) { return m_wiring.wires[wire].net; });
            m_via[child] = entry != inputs.end() ? *entry : bestWire(inputs);
            if (m_via[child] != kNone) element.mainInput = m_wiring.wires[m_via[child]].net;
            m_scores[child] = scoreOf(m_via[child]) + ownScore(element);
        }
        if (m_scores.empty()) return;
        std::uint32_t wire = exitWire();
        if (wire != kNone) m_group.mainOutput = m_wiring.wires[wire].net;
        auto child = wire != kNone ? m_wiring.wires[wire].source
                                   : static_cast<std::uint32_t>(std::ranges::max_element(m_scores) - m_scores.begin());
        while (child != kNone) {
            elementOf(child).onMainPath = true;
            if (wire != kNone) elementOf(child).mainOutput = m_wiring.wires[wire].net;
            wire = m_via[child];
            child = wire != kNone ? m_wiring.wires[wire].source : kNone;
        }
    }

private:
    Element& elementOf(std::uint32_t child) { return m_hierarchy.elements[m_wiring.children[child]]; }

    [[nodiscard]] std::uint64_t scoreOf(std::uint32_t wire) const {
        if (wire == kNone) return 0;
        const Wiring::Wire& found = m_wiring.wires[wire];
        return found.source != kNone ? m_scores[found.source] : found.net == m_group.mainInput ? kScoreOfMainInput : 0;
    }

    /// Among equally heavy paths, such as parallel branches, the middle one is taken.
    [[nodiscard]] std::uint32_t bestWire(std::span<const std::uint32_t> wires) {
        // Of the values that one group gives, such as an encoder's, the deepest is taken.
        const auto merit = [&](std::uint32_t wire) {
            return std::pair(scoreOf(wire), m_depths[m_hierarchy.nets[m_wiring.wires[wire].net].source]);
        };
        m_equals.clear();
        for (const std::uint32_t wire : wires) {
            if (!m_equals.empty() && merit(wire) > merit(m_equals.front())) m_equals.clear();
            if (m_equals.empty() || merit(wire) == merit(m_equals.front())) m_equals.push_back(wire);
        }
        return m_equals.empty() ? kNone : m_equals[(m_equals.size() - 1) / 2];
    }

    [[nodiscard]] std::uint32_t exitWire() {
        std::vector<std::uint32_t> exits;
        for (std::uint32_t wire = 0; wire < m_wiring.wires.size(); ++wire) {
            if (m_wiring.wires[wire].net == m_group.mainOutput) return wire;
            if (m_wiring.wires[wire].leaves) exits.push_back(wire);
        }
        return bestWire(exits);
    }

    Hierarchy& m_hierarchy;
    Element& m_group;
    Wiring m_wiring;
    const std::vector<std::uint64_t>& m_depths;
    std::vector<std::uint64_t> m_scores; ///< by child: of the best path that ends with it
    std::vector<std::uint32_t> m_via;    ///< by child: the wire that brings that path
    std::vector<std::uint32_t> m_equals;
};

} // namespace

void markMainPaths(Hierarchy& hierarchy) {
    const std::vector<std::uint64_t> depths = depthsOfBoxes(hierarchy);
    markEntries(hierarchy, depths);
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        if (hierarchy.elements[id].isGroup()) MainPathFinder(hierarchy, id, depths).run();
    }
}

} // namespace netlens
