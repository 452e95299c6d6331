#pragma once

#include "core/layout/diagram.h"
#include "core/layout/graphviz/pool.h"

namespace netlens::test {

/// A `TextMeasure` that needs no font: every byte of the text has the same width.
float fixedPitchWidth(std::string_view text, TextRole role);

/// A request with every group open, whose text is measured by `fixedPitchWidth`.
LayoutRequest requestFor(std::shared_ptr<const Model> model, GraphId graph = 0, Grouping grouping = Grouping::Plain);

std::shared_ptr<const Diagram> diagramFor(const LayoutRequest& request, GraphvizPool& pool = GraphvizPool::shared());

/// The diagram that the window opens with. `flops` is by node.
std::shared_ptr<const Diagram> overviewOf(std::shared_ptr<const Model> model,
                                          std::span<const std::uint64_t> flops = {});

} // namespace netlens::test
