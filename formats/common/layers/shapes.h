#pragma once

#include "core/model/builder.h"
#include "core/operations/call.h"

namespace netlens::layers {

/// Follows shapes while a graph is being built, for a reader whose weights have the sizes that their inputs give them.
class ShapeFollower : public shapes::FactSource {
public:
    explicit ShapeFollower(const ModelBuilder& builder) : FactSource(builder.model()) {}

    [[nodiscard]] shapes::Fact factOf(ValueId value) override;
    /// Runs the shape rule of a node whose inputs were followed.
    void follow(const Node& node);

private:
    std::unordered_map<ValueId, shapes::Fact> m_facts;
};

/// Calls the open first size of a graph's input "batch", since a name gives formulas for costs. Those of several inputs
/// need not be equal, and get none.
void nameBatch(GraphId graph, ModelBuilder& builder);

} // namespace netlens::layers
