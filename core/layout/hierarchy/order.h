#pragma once

#include "core/layout/hierarchy/lists.h"
#include "core/model/lifting.h"
#include "core/model/nesting.h"

namespace netlens {

struct OrderedNode {
    NodeId node = kNone;
    ScopeId scope = kNone;        ///< its own, or else the one that its neighbours share
    std::uint32_t liveBefore = 0; ///< how many earlier nodes are still needed by this or a later one
};

/// Puts the nodes of each graph of a model in an order of execution that keeps scopes together.
class NodeOrder {
public:
    /// With a `lifting`, the main node of each unit stands for all of it, and only the edges between units count.
    NodeOrder(const Model& model, const Lifting* lifting);

    /// Follows the file's order where dependencies and scopes leave a choice, and breaks a cycle at its first node.
    [[nodiscard]] std::vector<OrderedNode> of(GraphId graph);

    [[nodiscard]] const ScopeTree& scopes() const { return m_scopes; }
    /// The unit that the node stands for, or `kNone`.
    [[nodiscard]] UnitId unitLedBy(NodeId node) const;

private:
    [[nodiscard]] NodeId representativeOf(NodeId node) const;
    [[nodiscard]] ScopeId scopeOf(NodeId node) const;
    [[nodiscard]] IndexLists::Pairs dependencies() const;
    [[nodiscard]] std::vector<OrderedNode> sort(const std::vector<NodeId>& nodes);
    /// Gives each run of nodes without a scope the innermost scope that the nodes before and after it share.
    void adoptUnscoped(std::vector<OrderedNode>& order) const;
    [[nodiscard]] bool isLooseSource(NodeId node) const;
    void sinkSources(std::vector<OrderedNode>& order);
    void countLive(std::vector<OrderedNode>& order);

    const Model& m_model;
    const Lifting* m_lifting;
    ScopeTree m_scopes;
    IndexLists m_dependents;               ///< by node, within its graph; a subgraph's reads count as its owner's
    std::vector<std::uint32_t> m_waiting;  ///< by node: how many of its dependencies are not yet placed
    std::vector<std::uint32_t> m_position; ///< by node: its index in its graph's order, or `kNone` until it is placed
    std::vector<std::vector<NodeId>> m_ready; ///< a heap for each scope, and a last one for the whole graph
};

} // namespace netlens
