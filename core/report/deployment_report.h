#pragma once

#include "core/analysis/deployment/fallbacks.h"
#include "core/analysis/deployment/fusions.h"
#include "core/analysis/deployment/memory.h"
#include "core/analysis/deployment/quantization.h"
#include "core/report/json_writer.h"

namespace netlens {

/// The deployment summary of one top-level graph: what runs where, in which types, fused how and in how much memory. It
/// refers to the model's strings.
struct Deployment {
    BackendSummary backends;
    QuantizationSummary types;
    std::vector<FusionGroup> fusions;
    MemoryUse memory;
};

/// Safe on any thread. Throws `Cancelled`.
[[nodiscard]] Deployment deploymentOf(const Model& model, GraphId graph, Progress& progress);

/// A part of the summary for people, the same in the window and in the terminal. Its texts are printable.
struct SummarySection {
    struct Row {
        std::string label;
        std::string figure; ///< a number of nodes, or a size
        std::string remark; ///< may be empty, or have several lines
        std::vector<NodeId> nodes;
    };

    std::string title;
    std::vector<Row> rows; ///< never empty
};

[[nodiscard]] std::vector<SummarySection> sectionsOf(const Model& model, const Deployment& deployment);
/// "Peak: 90 B of 100 B", or that it is an estimate.
[[nodiscard]] std::string describePeak(const MemoryUse& memory, std::uint32_t arena);

/// Whether `netlens info` gives the graph a summary: it is one of a file's first top-level graphs, and has operators.
[[nodiscard]] bool isSummarized(const Model& model, GraphId graph);
/// The sections as lines for `netlens info`.
[[nodiscard]] std::string summarizeDeployment(const Model& model, GraphId graph);
/// The object that docs/json.md describes as a graph's `summary`.
void writeDeployment(JsonWriter& json, const Model& model, GraphId graph);

} // namespace netlens
