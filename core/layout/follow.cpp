#include "core/layout/follow.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace netlens {
namespace {

/// Calls `visit(net, box)` for each box that feeds `element`, or that it feeds.
template <typename Visit>
void forEachNeighbour(const Hierarchy& hierarchy, ElementId element, bool forward, bool withHidden, Visit visit) {
    for (const IndexLists* lists :
         {forward ? &hierarchy.leaving : &hierarchy.entering, forward ? &hierarchy.tagsOut : &hierarchy.tagsIn}) {
        for (const NetId net : (*lists)[element]) {
            if (!forward) {
                visit(net, hierarchy.nets[net].source);
                continue;
            }
            for (const Net::Use& use : hierarchy.nets[net].uses) {
                if (withHidden || !use.hidden) visit(net, use.target);
            }
        }
    }
}

/// What lies at most `steps` edges before or after `start`. With `byUnits`, a step is an edge between two units of the
/// simple view; without, it is any stored edge.
Trace spreadFrom(const Hierarchy& hierarchy, ElementId start, int steps, bool byUnits) {
    Trace trace{std::vector<bool>(hierarchy.elements.size()), std::vector<bool>(hierarchy.nets.size())};
    for (const bool forward : {false, true}) {
        std::vector<bool> reached(hierarchy.elements.size());
        std::vector<ElementId> front;
        const auto reach = [&](ElementId element) {
            if (byUnits) element = hierarchy.unitAround(element);
            if (!reached[element]) front.push_back(element);
            reached[element] = true;
            trace.elements[element] = true;
        };
        for (ElementId inner = start; inner < hierarchy.elements[start].end; ++inner) {
            // A unit's hidden nodes may serve other units too, so the search does not start from them.
            if (inner == start || !hierarchy.isHidden(inner)) reach(inner);
        }
        for (int step = 0; step < steps && !front.empty(); ++step) {
            for (const ElementId element : std::exchange(front, {})) {
                const Element& found = hierarchy.elements[element];
                if (byUnits ? found.unfoldsWithOthers() : found.isGroup()) continue;
                forEachNeighbour(hierarchy, element, forward, !byUnits, [&](NetId net, ElementId next) {
                    trace.nets[net] = true;
                    reach(next);
                });
            }
        }
    }
    return trace;
}

ElementId stepAlong(const Diagram& diagram, ElementId element, bool forward) {
    const Hierarchy& hierarchy = *diagram.hierarchy;
    if (const Frame* frame = diagram.frames[element].get(); frame != nullptr && forward && !frame->children.empty()) {
        return frame->children.front().element;
    }
    const Box from = diagram.boxOf(element);
    std::pair<std::int64_t, ElementId> nearest(INT64_MAX, kNone);
    forEachNeighbour(hierarchy, element, forward, false, [&](NetId, ElementId other) {
        if (hierarchy.contains(element, other)) return;
        const Box to = diagram.boxOf(other);
        const std::int64_t distance = std::abs(to.x + to.width / 2 - from.x - from.width / 2) + std::abs(to.y - from.y);
        nearest = std::min(nearest, {distance, diagram.visible(other)});
    });
    if (nearest.second != kNone || !hierarchy.nets.empty()) return nearest.second;
    // With no edges to follow, the keys go through the boxes in reading order.
    const ElementId next = forward ? hierarchy.elements[element].end : element - 1;
    return next > Hierarchy::kRoot && next < hierarchy.elements.size() ? diagram.visible(next) : kNone;
}

ElementId stepAcross(const Diagram& diagram, ElementId element, int step) {
    const std::vector<Element>& elements = diagram.hierarchy->elements;
    for (; element != Hierarchy::kRoot; element = elements[element].parent) {
        const Frame& frame = *diagram.frames[elements[element].parent];
        const std::uint32_t place = frame.placeOfChild[elements[element].childIndex];
        const std::uint32_t next = place + step;
        if (next < frame.children.size() && frame.children[next].box.y == frame.children[place].box.y)
            return frame.children[next].element;
    }
    return kNone;
}

} // namespace

std::vector<NetId> netsAt(const Hierarchy& hierarchy, ElementId element) {
    std::vector<NetId> nets;
    for (const IndexLists* lists : {&hierarchy.entering, &hierarchy.leaving, &hierarchy.tagsIn, &hierarchy.tagsOut}) {
        nets.insert(nets.end(), (*lists)[element].begin(), (*lists)[element].end());
    }
    std::ranges::sort(nets);
    return nets;
}

Trace traceFrom(const Hierarchy& hierarchy, ElementId element) {
    Trace trace = spreadFrom(hierarchy, element, INT_MAX, false);
    for (ElementId id = hierarchy.elements.size(); id-- > Hierarchy::kRoot + 1;) {
        if (trace.elements[id] && (id == element || !hierarchy.isHidden(id)))
            trace.elements[hierarchy.elements[id].parent] = true;
    }
    return trace;
}

std::vector<NodeId> neighbourhoodOf(const Hierarchy& hierarchy, ElementId element, int steps) {
    const Trace near = spreadFrom(hierarchy, element, steps, true);
    std::vector<NodeId> nodes;
    for (ElementId id = 0; id < hierarchy.elements.size(); ++id) {
        const NodeId node = hierarchy.elements[id].node;
        if (node != kNone && near.elements[hierarchy.unitAround(id)]) nodes.push_back(node);
    }
    return nodes;
}

ElementId stepFrom(const Diagram& diagram, ElementId element, Step step) {
    element = diagram.visible(element);
    if (step == Step::Back || step == Step::Forward) return stepAlong(diagram, element, step == Step::Forward);
    return stepAcross(diagram, element, step == Step::After ? 1 : -1);
}

} // namespace netlens
