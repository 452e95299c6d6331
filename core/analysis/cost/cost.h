#pragma once

#include "core/base/progress.h"
#include "core/model/weights.h"
#include "core/operations/int.h"

#include <span>

namespace netlens {

/// A figure of a `Cost`, and how far it can be trusted.
struct CostFigure {
    enum class Bound : std::uint8_t { Exact, Upper, Lower };

    std::uint64_t value = 0;
    Bound bound = Bound::Exact;
    std::uint32_t leftOut = 0; ///< operators that it does not count
    shapes::Int formula;       ///< the exact figure, if what is left out depends only on named sizes; else unknown
};

/// What a node, a set of nodes or a model takes. docs/shapes-and-cost.md says how each figure is counted.
struct Cost {
    std::uint64_t parameters = 0;
    std::uint64_t weightBytes = 0;
    std::uint64_t flops = 0;
    std::uint64_t activationBytes = 0;
    std::uint32_t operators = 0;
    std::uint32_t withoutFlops = 0;               ///< operators that `flops` leaves out
    std::uint32_t withoutActivationBytes = 0;     ///< likewise
    std::uint64_t conditionalFlops = 0;           ///< the part of `flops` in branches that may not run
    std::uint64_t conditionalActivationBytes = 0; ///< likewise
    bool flopsRepeat = false;                     ///< whether `flops` has one round of a loop of unknown length in it
    bool activationsRepeat = false;               ///< likewise

    shapes::Int leftOutFlops = 0;           ///< the FLOPs of those left out, as a formula of named sizes
    shapes::Int leftOutActivationBytes = 0; ///< likewise

    [[nodiscard]] CostFigure flopsFigure() const;
    [[nodiscard]] CostFigure activationsFigure() const;
    /// Adds all but the weights, which may be shared.
    void addWork(const Cost& other);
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

    /// One run of the node alone, without the nodes of its subgraphs.
    [[nodiscard]] const Cost& ofNode(NodeId node) const { return m_nodes[node]; }
    /// What the node adds to a total, given the branches and loops around it.
    [[nodiscard]] Cost shareOfNode(NodeId node) const;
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
    /// How often a graph runs in one run of its top-level graph.
    struct Frequency {
        std::uint64_t times = 1;
        bool conditional = false; ///< whether it may run less often, being in a branch
        bool repeated = false;    ///< whether it may run more often, being in a loop of unknown length
    };

    void noteFrequencies(GraphId graph, Frequency frequency);
    [[nodiscard]] std::vector<NodeId> withInnerNodes(std::span<const NodeId> nodes);
    [[nodiscard]] Cost sumOf(std::span<const NodeId> nodes);

    const Model& m_model;
    WeightCounter m_weights;
    std::vector<Cost> m_nodes;
    std::vector<Frequency> m_frequencies; ///< by graph
    std::vector<bool> m_listed;           ///< all false between calls
};

} // namespace netlens
