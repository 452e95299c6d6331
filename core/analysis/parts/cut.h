#pragma once

#include "core/model/part.h"

#include <span>

// Cutting a part out of a model, in any format. Everything throws `Error` for a part that cannot be cut.
namespace netlens {

/// The part that consists of these nodes. A node brings its subgraphs along, whether their nodes are listed or not. The
/// outputs are what the rest of the model reads of them, and the results of nodes that nothing reads.
[[nodiscard]] Part partOfNodes(const Model& model, std::span<const NodeId> nodes);

/// The nodes that compute the values named `to` from those named `from`. Without `to`, the model's outputs are meant.
/// Whatever else the nodes need and cannot compute becomes a further input.
[[nodiscard]] Part partBetween(const Model& model, std::span<const std::string> from, std::span<const std::string> to);

/// Throws if the model's format cannot save parts.
[[nodiscard]] const PartWriter& partWriterOf(const Model& model);

/// Writes the part as a model of its own, and returns warnings. `model` should have inferred types.
[[nodiscard]] std::vector<std::string> savePart(const Model& model, const Part& part, const std::string& path,
                                                Progress& progress);

} // namespace netlens
