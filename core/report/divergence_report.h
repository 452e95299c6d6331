#pragma once

#include "core/analysis/runs/divergence.h"
#include "core/report/json_writer.h"

// A `tolerance`, if given, is the user's, and replaces the default for each value's dtype. All text is printable.
namespace netlens {

/// "3.2e-05"
[[nodiscard]] std::string formatError(double error);

/// How many of a recording's tensors were matched with values of the graph, and what could not be read.
[[nodiscard]] std::string describeRecording(const Recording& recording);

/// The node that makes a compared value; with its name in the second model too, if that is another.
[[nodiscard]] std::string describeComparedNode(const Divergence& divergence, std::size_t index);

/// The value's error and tolerance, or its two shapes.
[[nodiscard]] std::string describeError(const Divergence& divergence, std::size_t index,
                                        std::optional<double> tolerance);

/// Where the runs first diverge, or that they do not.
[[nodiscard]] std::string describeFirstDivergence(const Divergence& divergence, std::optional<double> tolerance);

/// Lines for `netlens diff`.
[[nodiscard]] std::string summarizeDivergence(const Divergence& divergence, std::optional<double> tolerance);

/// The members "first_divergence" and "activations" that docs/activations.md describes.
void writeDivergence(JsonWriter& json, const Divergence& divergence, std::optional<double> tolerance);

} // namespace netlens
