#include "core/layout/hierarchy/wiring.h"

#include "core/layout/hierarchy/ascending.h"

#include <algorithm>

namespace netlens {

Wiring::Wiring(const Hierarchy& hierarchy, ElementId group, const IndexLists& entering, const IndexLists& leaving)
    : children(hierarchy.children(group)) {
    for (const NetId net : entering[group]) wires.push_back({net});
    for (std::uint32_t child = 0; child < children.size(); ++child) {
        for (const NetId net : leaving[children[child]]) wires.push_back({net, child});
    }
    if (!std::ranges::is_sorted(wires, {}, &Wire::net)) std::ranges::sort(wires, {}, &Wire::net);
    const auto wireOf = [&](NetId net) { return indexInAscending(wires, net, &Wire::net); };
    for (const NetId net : leaving[group]) wires[wireOf(net)].leaves = true;

    IndexLists::Pairs pairs;
    pairs.reserve(2 * wires.size());
    for (std::uint32_t child = 0; child < children.size(); ++child) {
        for (const NetId net : entering[children[child]]) pairs.emplace_back(child, wireOf(net));
    }
    inputs = IndexLists(children.size(), pairs);
    for (auto& [child, wire] : pairs) std::swap(child, wire);
    targets = IndexLists(wires.size(), pairs);

    pairs.clear();
    for (std::uint32_t wire = 0; wire < wires.size(); ++wire) {
        if (wires[wire].source != kNone) pairs.emplace_back(wires[wire].source, wire);
    }
    outputs = IndexLists(children.size(), pairs);
}

} // namespace netlens
