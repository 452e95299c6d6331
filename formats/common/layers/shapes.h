#pragma once

#include "core/model/builder.h"
#include "core/operations/call.h"

namespace netlens::layers {

/// Infers shapes node by node while a graph is being built, for formats in which a weight's shape follows from the
/// layer's input.
class ShapeFollower : public shapes::FactSource {
public:
    explicit ShapeFollower(const ModelBuilder& builder) : FactSource(builder.model()) {}

    [[nodiscard]] shapes::Fact factOf(ValueId value) override;
    /// Runs a node's shape rule, and remembers its results. Call it for the nodes in their order.
    void follow(const Node& node);

private:
    std::unordered_map<ValueId, shapes::Fact> m_facts;
};

/// If exactly one input of the graph has an unknown first size, names that size "batch", so that costs can be formulas
/// of it. The unknown sizes of several inputs need not be equal, and so get no name.
void nameBatch(GraphId graph, ModelBuilder& builder);

} // namespace netlens::layers
