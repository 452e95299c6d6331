#pragma once

#include "formats/executorch/delegates/coreml.h"
#include "formats/executorch/delegates/inner_graph.h"

namespace netlens::executorch {

/// What can be shown of a delegate's compiled data.
struct Blob {
    Bytes bytes; ///< missing if they lie outside the file
    Attributes properties;
    std::optional<InnerGraph> graph;
    /// What reading it cost the `LoadBudget`. Each call of the delegate is charged that again, for its copy of the
    /// graph.
    std::uint64_t cost = 0;
    std::optional<CoreMlFunction> coreMl;

    /// How many outputs its graph has; nothing if the graph is not shown.
    [[nodiscard]] std::optional<std::size_t> outputCount() const {
        if (coreMl) return coreMl->outputCount();
        return graph ? std::optional(graph->outputs.size()) : std::nullopt;
    }
};

/// The delegates of one program.
class Delegates {
public:
    explicit Delegates(Reading& reading) : m_reading(reading) {}

    /// Reads each blob only once. Warns if it is damaged, or if its backend's format is not known.
    [[nodiscard]] const Blob& open(Str backend, const pte::Delegate& table);
    /// Whether some blob's graph is not shown.
    [[nodiscard]] bool hasOpaqueBlob() const;

    /// Adds a copy of `inner` to the model, bound to a call's inputs and outputs. There must be as many outputs as
    /// `inner` has.
    [[nodiscard]] GraphId instantiate(const InnerGraph& inner, Str backend, const std::vector<ValueId>& inputs,
                                      const std::vector<ValueId>& outputs);

private:
    Reading& m_reading;
    std::map<std::tuple<std::uint64_t, std::uint64_t, Str>, Blob> m_blobs; ///< by offset, size and backend
    Blob m_absent;
    std::size_t m_instances = 0;
};

} // namespace netlens::executorch
