#pragma once

#include "core/model/model.h"

namespace netlens {

struct WeightTotals {
    std::uint64_t parameters = 0;
    std::uint64_t bytes = 0;
};

/// Adds up the weights of sets of nodes, counting a weight that is shared or tied once in each set.
class WeightCounter {
public:
    explicit WeightCounter(const Model& model);

    /// Starts the next set, in constant time.
    void reset();
    void addTensor(TensorId tensor);
    /// The weights among the node's inputs; not those of its subgraphs' nodes.
    void addNode(NodeId node);
    [[nodiscard]] WeightTotals totals() const { return m_totals; }

private:
    const Model& m_model;
    std::vector<TensorId> m_firstTwin; ///< the first tensor that is the same view of the same bytes
    std::vector<std::uint32_t> m_countedInSet;
    std::uint32_t m_set = 1;
    WeightTotals m_totals;
};

} // namespace netlens
