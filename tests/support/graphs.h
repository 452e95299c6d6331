#pragma once

#include "core/model/builder.h"

namespace netlens::test {

/// Makes a model of one graph, node by node.
class GraphMaker {
public:
    GraphMaker();

    ValueId input(std::string_view name = "x");
    ValueId weight(std::string_view name, std::int64_t size);
    /// Returns the node's output, which has its name: "relu_3" for the fourth node. An operator called "assert" is
    /// bookkeeping.
    ValueId node(std::string_view op, std::vector<ValueId> inputs, std::string_view scope = {});
    void output(ValueId value);

    [[nodiscard]] ModelBuilder& builder() { return m_builder; }
    /// The graph that `node` adds to.
    void use(GraphId graph) { m_graph = graph; }
    [[nodiscard]] NodeId lastNode() const { return m_builder.model().nodes.size() - 1; }
    [[nodiscard]] std::shared_ptr<const Model> finish() { return std::move(m_builder).finish(); }

private:
    ModelBuilder m_builder;
    GraphId m_graph;
    TypeId m_type;
};

/// `layers` residual blocks of a norm and two projections, in the scopes "layers.N" if `scoped`. Each reads a mask.
std::shared_ptr<const Model> residualModel(int layers, bool scoped);

/// Scopes, long edges, fan-out, dead ends, control edges and subgraphs, all by chance.
std::shared_ptr<const Model> randomModel(std::uint32_t seed, int nodes);

} // namespace netlens::test
