#pragma once

#include "core/model/builder.h"

namespace netlens::test {

/// Makes a model node by node. Every input and result is float32[1,64].
class GraphMaker {
public:
    GraphMaker();

    ValueId input(std::string_view name = "x");
    ValueId weight(std::string_view name, std::int64_t size);
    /// Returns the node's output, which has its name: "relu_3" for the fourth node. An operator called "assert" is
    /// bookkeeping.
    ValueId node(std::string_view op, const std::vector<ValueId>& inputs, std::string_view scope = {});
    void output(ValueId value);

    [[nodiscard]] ModelBuilder& builder() { return m_builder; }
    /// Picks the graph that `input`, `node` and `output` add to.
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

/// A random graph with scopes, long edges, fan-out, dead ends, control edges and subgraphs.
std::shared_ptr<const Model> randomModel(std::uint32_t seed, int nodes);

} // namespace netlens::test
