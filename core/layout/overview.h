#pragma once

#include "core/layout/diagram.h"

namespace netlens {

/// The size of a picture that is still legible when it is fitted into the window of a small laptop.
constexpr int kOverviewWidth = 900;
constexpr int kOverviewHeight = 860;

/// Starts from the request's folds, and opens the groups with the largest shares of the parameters or of the FLOPs for
/// as long as the whole model stays within the overview's size. `flops` is by node, and may be empty.
[[nodiscard]] std::shared_ptr<const Diagram> layOutOverview(LayoutRequest request, std::span<const std::uint64_t> flops,
                                                            GraphvizPool& graphviz, Progress& progress);

} // namespace netlens
