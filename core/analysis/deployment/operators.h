#pragma once

#include "core/model/model.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

// What the summaries have in common.
namespace netlens {

/// The nodes of a graph and of its subgraphs, in the file's order, without the wrappers whose content is known.
[[nodiscard]] std::vector<NodeId> operatorsIn(const Model& model, GraphId graph);

/// "Linear ×2, GELU": the most telling operations first, and those that only move data if there are no others.
/// Printable.
[[nodiscard]] std::string describeOperators(const Model& model, std::span<const NodeId> nodes);

/// Follows stored tensors through the nodes that read nothing else, as a dequantization or a transposition does.
class DerivedWeights {
public:
    explicit DerivedWeights(const Model& model) : m_model(model) {}

    /// Call it for the nodes in their order. Returns whether the node's results are weights.
    bool note(const Node& node);
    /// The stored tensor that the value is or is made from, or `kNone`.
    [[nodiscard]] TensorId tensorOf(ValueId value) const;

private:
    const Model& m_model;
    std::unordered_map<ValueId, TensorId> m_derived;
};

/// The rows of a summary, those with the most nodes first.
template <typename Key, typename Row>
[[nodiscard]] std::vector<Row> byNodeCount(std::map<Key, Row> rows) {
    std::vector<Row> sorted;
    sorted.reserve(rows.size());
    for (auto& [key, row] : rows) sorted.push_back(std::move(row));
    std::ranges::stable_sort(sorted, std::greater(), [](const Row& row) { return row.nodes.size(); });
    return sorted;
}

} // namespace netlens
