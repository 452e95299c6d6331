#pragma once

#include "core/layout/hierarchy/hierarchy.h"

namespace netlens {

/// How the children of one group are joined by lines. Children are named by their index.
struct Wiring {
    struct Wire {
        NetId net = kNone;
        std::uint32_t source = kNone; ///< `kNone` if it enters the group
        bool leaves = false;
    };

    Wiring(const Hierarchy& hierarchy, ElementId group)
        : Wiring(hierarchy, group, hierarchy.entering, hierarchy.leaving) {}
    Wiring(const Hierarchy& hierarchy, ElementId group, const IndexLists& entering, const IndexLists& leaving);

    std::vector<ElementId> children;
    std::vector<Wire> wires; ///< by ascending net
    IndexLists targets;      ///< by wire: children, ascending
    IndexLists inputs;       ///< by child: wires
    IndexLists outputs;      ///< by child: wires
};

} // namespace netlens
