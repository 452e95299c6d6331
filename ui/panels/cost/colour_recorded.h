#pragma once

#include "core/analysis/runs/divergence.h"
#include "core/analysis/runs/recorded_figures.h"
#include "ui/panels/cost/colouring.h"

// Colours from recordings. A box has the highest figure of its results, and a closed group that of all in it. These
// are safe on any thread.
namespace netlens::ui {

/// For `Range`, `Sparsity` and `FirstNan`.
[[nodiscard]] Colouring colourByRecording(const Diagram& diagram, const RecordedFigures& figures, ColourBy what);

/// `diagram` shows the model of `side`.
[[nodiscard]] Colouring colourByError(const Diagram& diagram, const Divergence& divergence, std::size_t side,
                                      std::optional<double> tolerance);

} // namespace netlens::ui
