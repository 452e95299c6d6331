#pragma once

#include "core/layout/diagram.h"

namespace netlens {

/// Receives the parts of a diagram, outer frames first, in the root's flow coordinates.
class DiagramVisitor {
public:
    virtual ~DiagramVisitor() = default;
    /// An open group, before what is in it. The root is not reported.
    virtual void frame(ElementId /*group*/, const Box& /*box*/) {}
    /// A node, an input, an output or a closed group; also an open group too small to look into.
    virtual void box(ElementId /*element*/, const Box& /*box*/) {}
    virtual void segment(const Segment& /*segment*/) {}
};

/// Visits what touches `area`, in time proportional to how much that is. If `pixelSize`, in flow units, is above 0, it
/// leaves out what would only be drawn over the same pixels again.
void walkDiagram(const Diagram& diagram, const Box& area, DiagramVisitor& visitor, int pixelSize = 0);

/// Visits everything.
void walkDiagram(const Diagram& diagram, DiagramVisitor& visitor);

struct RealPoint {
    double x = 0;
    double y = 0;
};

/// The segment as a polyline, from its start to the tip of its arrowhead.
[[nodiscard]] std::vector<RealPoint> flattenSegment(const Segment& segment);

} // namespace netlens
