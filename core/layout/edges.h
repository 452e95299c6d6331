#pragma once

#include "core/layout/walk.h"

namespace netlens {

/// A net's whole way from one visible box to another. The nets of a bundle have the same points.
struct Edge {
    NetId net = kNone;
    ElementId from = kNone;
    ElementId to = kNone;
    bool guessed = false;
    std::vector<RealPoint> points; ///< in flow coordinates; none for a tag
};

[[nodiscard]] std::vector<Edge> traceEdges(const Diagram& diagram);

} // namespace netlens
