#include "core/layout/hierarchy/tags.h"

#include "core/layout/hierarchy/nets.h"
#include "core/layout/hierarchy/ranks.h"

#include <algorithm>
#include <map>
#include <set>

namespace netlens {
namespace {

/// A line over this many rows or fewer is always drawn.
constexpr int kShortSpan = 6;
constexpr int kMostLanes = 12;
/// A value is "used all over" if it is read in this many rows of a group and over this share of the model.
constexpr std::size_t kFewestRowsForGlobal = 5;
constexpr double kShareForGlobal = 0.6;
constexpr std::size_t kFewestElementsForGlobal = 60;
constexpr std::size_t kFewestUsesOfSharedSize = 5;

class GroupTagger {
public:
    GroupTagger(Hierarchy& hierarchy, ElementId group)
        : m_hierarchy(hierarchy), m_group(group), m_wiring(hierarchy, group), m_ranks(hierarchy, m_wiring) {}

    void run() {
        std::vector<bool> drawn(m_wiring.wires.size());
        for (std::uint32_t wire = 0; wire < drawn.size(); ++wire) {
            if (isUsedAllOver(wire)) tagBelow(wire, -1);
            drawn[wire] = lastRank(wire) > m_ranks.ofSource(wire);
        }
        m_ranks.tighten(drawn);
        limitLanes();
        m_ranks.wrapUnconnected(childrenWithLines());
        for (std::uint32_t child = 0; child < m_wiring.children.size(); ++child) {
            m_hierarchy.elements[m_wiring.children[child]].rank = m_ranks.of(child);
        }
    }

private:
    /// The wire's uses from element `first` up to `end`.
    [[nodiscard]] std::span<Net::Use> usesIn(std::uint32_t wire, ElementId first, ElementId end) const {
        SmallVector<Net::Use>& uses = m_hierarchy.nets[m_wiring.wires[wire].net].uses;
        return {std::ranges::lower_bound(uses, first, {}, &Net::Use::target),
                std::ranges::lower_bound(uses, end, {}, &Net::Use::target)};
    }

    /// Calls `visit(rank, uses)` for each child that the wire reaches, and for its exit.
    template <typename Visit>
    void forEachDestination(std::uint32_t wire, Visit visit) const {
        for (const std::uint32_t target : m_wiring.targets[wire]) {
            const ElementId child = m_wiring.children[target];
            visit(m_ranks.of(target), usesIn(wire, child, m_hierarchy.elements[child].end));
        }
        if (m_wiring.wires[wire].leaves) visit(m_ranks.count(), usesIn(wire, m_hierarchy.elements[m_group].end, kNone));
    }

    /// How far the wire runs as a line. The groups around this one may have tagged some of its uses already.
    [[nodiscard]] int lastRank(std::uint32_t wire) const {
        int last = m_ranks.ofSource(wire);
        forEachDestination(wire, [&](int rank, std::span<Net::Use> uses) {
            if (rank > last && !std::ranges::all_of(uses, &Net::Use::tag)) last = rank;
        });
        return last;
    }

    /// Makes tags of the wire's uses in the rows after `lastDrawn`.
    void tagBelow(std::uint32_t wire, int lastDrawn) {
        forEachDestination(wire, [&](int rank, std::span<Net::Use> uses) {
            if (rank <= lastDrawn) return;
            for (Net::Use& use : uses) use.tag = true;
        });
    }

    [[nodiscard]] bool isUsedAllOver(std::uint32_t wire) const {
        const auto targets = m_wiring.targets[wire];
        const std::size_t total = m_hierarchy.elements.size();
        if (targets.size() < kFewestRowsForGlobal || total < kFewestElementsForGlobal) return false;
        const ElementId reach =
            m_hierarchy.elements[m_wiring.children[targets.back()]].end - m_wiring.children[targets.front()];
        if (reach < kShareForGlobal * static_cast<double>(total)) return false;
        std::set<int> rows;
        for (const std::uint32_t target : targets) rows.insert(m_ranks.of(target));
        return rows.size() >= kFewestRowsForGlobal && *rows.rbegin() - *rows.begin() >= m_ranks.count() / 2;
    }

    [[nodiscard]] std::vector<bool> childrenWithLines() const {
        std::vector<bool> wired(m_wiring.children.size());
        for (std::uint32_t wire = 0; wire < m_wiring.wires.size(); ++wire) {
            const std::uint32_t source = m_wiring.wires[wire].source;
            if (source != kNone && lastRank(wire) > m_ranks.of(source)) wired[source] = true;
            for (const std::uint32_t target : m_wiring.targets[wire]) {
                const ElementId child = m_wiring.children[target];
                if (!std::ranges::all_of(usesIn(wire, child, m_hierarchy.elements[child].end), &Net::Use::tag))
                    wired[target] = true;
            }
        }
        return wired;
    }

    /// Hands out lanes to the shortest lines first.
    void limitLanes() {
        std::vector<std::pair<int, std::uint32_t>> wiresBySpan;
        for (std::uint32_t wire = 0; wire < m_wiring.wires.size(); ++wire) {
            const int span = lastRank(wire) - m_ranks.ofSource(wire);
            if (span > kShortSpan) wiresBySpan.emplace_back(span, wire);
        }
        std::ranges::sort(wiresBySpan);
        std::vector<int> lanes(m_ranks.count());
        std::set<int> fullRows;
        for (const auto& [span, wire] : wiresBySpan) {
            const int source = m_ranks.ofSource(wire);
            const auto full = fullRows.upper_bound(source);
            if (full != fullRows.end() && *full < source + span) {
                tagBelow(wire, source + kShortSpan);
                continue;
            }
            for (int row = source + 1; row < source + span; ++row) {
                if (++lanes[row] == kMostLanes) fullRows.insert(row);
            }
        }
    }

    Hierarchy& m_hierarchy;
    ElementId m_group;
    Wiring m_wiring;
    Ranks m_ranks;
};

/// A size that is read again and again says nothing about where the data goes.
void tagSharedSizes(Hierarchy& hierarchy) {
    const Model& model = *hierarchy.model;
    for (Net& net : hierarchy.nets) {
        const NodeId source = hierarchy.elements[net.source].node;
        if (source == kNone || net.uses.size() < kFewestUsesOfSharedSize) continue;
        if (model.operatorOf(model.nodes[source]).info.category != Category::Bookkeeping) continue;
        for (Net::Use& use : net.uses) use.tag = true;
    }
}

/// A mask, or the cosines and sines, that several layers read would run beside them all.
void tagSharedSideInputs(Hierarchy& hierarchy) {
    if (hierarchy.lifting == nullptr) return;
    const auto forEachUse = [&](const auto& visit) {
        for (const auto& [value, name] : hierarchy.lifting->edgeNames) {
            if (hierarchy.netOfValue[value] == kNone) continue;
            Net& net = hierarchy.nets[hierarchy.netOfValue[value]];
            const ElementId source = hierarchy.unitAround(net.source);
            for (Net::Use& use : net.uses) {
                if (!hierarchy.contains(source, use.target)) visit(source, use);
            }
        }
    };
    // Some exporters give each layer a copy of its own, so the readers are counted by the box that they read.
    std::map<ElementId, std::set<ElementId>> readers;
    forEachUse([&](ElementId source, const Net::Use& use) {
        if (!use.hidden) readers[source].insert(hierarchy.unitAround(use.target));
    });
    forEachUse([&](ElementId source, Net::Use& use) { use.tag = use.tag || readers[source].size() > 1; });
}

void tagGatheredPorts(Hierarchy& hierarchy) {
    const auto isGathered = [&](ElementId id) {
        return hierarchy.elements[hierarchy.elements[id].parent].kind == Element::Kind::Ports;
    };
    for (Net& net : hierarchy.nets) {
        for (Net::Use& use : net.uses) use.tag = use.tag || isGathered(net.source) || isGathered(use.target);
    }
}

} // namespace

void rankAndTag(Hierarchy& hierarchy, Progress& progress) {
    // Tags still order the rows, so the crossings are indexed before any use becomes a tag.
    indexCrossings(hierarchy);
    hierarchy.enteringInOrder = hierarchy.entering;
    hierarchy.leavingInOrder = hierarchy.leaving;
    tagSharedSizes(hierarchy);
    tagSharedSideInputs(hierarchy);
    tagGatheredPorts(hierarchy);
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        if (!hierarchy.elements[id].isGroup()) continue;
        progress.checkCancelled();
        GroupTagger(hierarchy, id).run();
    }
}

} // namespace netlens
