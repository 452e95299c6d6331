#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"

namespace netlens {

/// Some nodes of one graph, with what they need to run as a model of their own.
struct Part {
    GraphId graph = kNone;
    std::vector<NodeId> nodes; ///< ascending; each brings its subgraphs along
    std::vector<ValueId> inputs;
    std::vector<ValueId> weights; ///< that the nodes and their subgraphs read
    std::vector<ValueId> outputs;
};

/// Saves parts of one loaded file in that file's format. Safe on any thread.
class PartWriter {
public:
    virtual ~PartWriter() = default;

    /// The extension of the files that it writes, without the dot.
    [[nodiscard]] virtual std::string suffix() const = 0;
    /// `model` is the loaded one, or a copy of it with inferred types. Throws `Error`, `OutputError` or `Cancelled`.
    virtual void write(const Model& model, const Part& part, const std::string& path, Progress& progress) const = 0;
};

} // namespace netlens
