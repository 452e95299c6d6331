#pragma once

#include "core/layout/diagram.h"
#include "core/report/json_writer.h"

// A diagram as data, for other programs. Both write what lies in the element `only`.
namespace netlens::ui {

/// The boxes and edges with their coordinates: see docs/json.md.
void writeGeometryJson(const Diagram& diagram, ElementId only, const TextSink& sink);

/// The graph as it is folded, with open groups as clusters and no coordinates.
void writeDot(const Diagram& diagram, ElementId only, const TextSink& sink);

} // namespace netlens::ui
