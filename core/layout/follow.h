#pragma once

#include "core/layout/diagram.h"

// Following data through a hierarchy. Tags count as edges.
namespace netlens {

/// The nets that enter or leave an element, ascending.
[[nodiscard]] std::vector<NetId> netsAt(const Hierarchy& hierarchy, ElementId element);

/// What an element depends on and what depends on it, with the groups around those.
struct Trace {
    std::vector<bool> elements;
    std::vector<bool> nets;
};
[[nodiscard]] Trace traceFrom(const Hierarchy& hierarchy, ElementId element);

/// The element's nodes and those at most `steps` edges before or after them, for `NodeFilter::only`.
[[nodiscard]] std::vector<NodeId> neighbourhoodOf(const Hierarchy& hierarchy, ElementId element, int steps);

enum class Step : std::uint8_t { Back, Forward, Before, After };

/// The visible element that an arrow key leads to: the nearest producer or consumer, or the neighbour across the flow.
/// `kNone` if there is none.
[[nodiscard]] ElementId stepFrom(const Diagram& diagram, ElementId element, Step step);

} // namespace netlens
