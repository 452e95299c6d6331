#pragma once

#include "core/base/progress.h"
#include "core/model/weights.h"

#include <span>

namespace netlens {

/// What a node, a set of nodes or a model takes. docs/shapes-and-cost.md says how each figure is counted.
struct Cost {
    std::uint64_t parameters = 0;
    std::uint64_t weightBytes = 0;
    std::uint64_t flops = 0;
    std::uint64_t activationBytes = 0;
    std::uint32_t operators = 0;
    std::uint32_t withoutFlops = 0;           ///< operators that `flops` leaves out
    std::uint32_t withoutActivationBytes = 0; ///< likewise
};

/// The nodes of one operator, whatever their overloads.
struct OperatorCost {
    Str name;
    Category category = Category::Other;
    Cost cost;
};

/// The nodes under one module or name scope, in all of its calls.
struct ScopeCost {
    Str path;
    int depth = 0; ///< 1 for an outermost one
    Cost cost;
};

/// The cost of each node of a model, from the types that it has: run `inferShapes` first where the file stores none.
/// The model must outlive it. Making it and each total take linear time; it serves one thread at a time.
class CostTable {
public:
    CostTable(const Model& model, Progress& progress);

    /// The node alone, without the nodes of its subgraphs.
    [[nodiscard]] const Cost& ofNode(NodeId node) const { return m_nodes[node]; }
    /// The nodes and everything in their subgraphs. Each node and each weight counts once.
    [[nodiscard]] Cost ofNodes(std::span<const NodeId> nodes);
    [[nodiscard]] Cost ofGraph(GraphId graph) { return ofNodes(m_model.graphs[graph].nodes); }
    /// Every stored weight, used or not, and the operators of the main graph.
    [[nodiscard]] Cost ofModel();
    /// The operators of a graph and its subgraphs, the most frequent first.
    [[nodiscard]] std::vector<OperatorCost> histogram(GraphId graph);
    /// The scopes of a graph and its subgraphs, each before those inside it. Takes time for each level of nesting.
    [[nodiscard]] std::vector<ScopeCost> byScope(GraphId graph);

private:
    [[nodiscard]] std::vector<NodeId> withInnerNodes(std::span<const NodeId> nodes);
    [[nodiscard]] Cost sumOf(std::span<const NodeId> nodes);

    const Model& m_model;
    WeightCounter m_weights;
    std::vector<Cost> m_nodes;
    std::vector<bool> m_listed; ///< all false between calls
};

} // namespace netlens
