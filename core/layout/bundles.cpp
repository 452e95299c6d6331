#include "core/layout/bundles.h"

#include "core/layout/card.h"

#include <map>

namespace netlens {

Bundles::Bundles(const Hierarchy& hierarchy, const Folds& folds) : m_carriers(hierarchy.nets.size()) {
    const std::vector<Element>& elements = hierarchy.elements;
    std::vector<ElementId> visible(elements.size());
    for (ElementId id = 0; id < elements.size(); id = folds[id] ? id + 1 : elements[id].end)
        std::fill(visible.begin() + id, visible.begin() + (folds[id] ? id + 1 : elements[id].end), id);

    std::iota(m_carriers.begin(), m_carriers.end(), 0);
    for (ElementId id = 0; id < elements.size(); id = folds[id] ? id + 1 : elements[id].end) {
        if (folds[id] || hierarchy.leaving[id].size() < 2) continue;
        std::map<std::vector<ElementId>, NetId> carrierByTargets;
        for (const NetId each : hierarchy.leaving[id]) {
            // Control edges and guesses are drawn in their own ways.
            const Net& net = hierarchy.nets[each];
            if (net.value == kNone || net.hasGuessedUse) continue;
            std::vector<ElementId> targets;
            for (const Net::Use& use : net.uses) {
                const ElementId target = visible[use.target];
                if (!use.tag && target != id && (targets.empty() || targets.back() != target))
                    targets.push_back(target);
            }
            m_carriers[each] = carrierByTargets.try_emplace(std::move(targets), each).first->second;
        }
    }
    IndexLists::Pairs pairs;
    pairs.reserve(m_carriers.size());
    for (NetId net = 0; net < m_carriers.size(); ++net) pairs.emplace_back(m_carriers[net], net);
    m_carried = IndexLists(m_carriers.size(), pairs);
}

std::string lineLabel(const Hierarchy& hierarchy, const Bundles& bundles, NetId net) {
    return bundles.isBundle(net) ? Text::tr("{} tensors", bundles.carriedBy(net).size()) : netLabel(hierarchy, net);
}

} // namespace netlens
