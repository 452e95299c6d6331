#pragma once

#include "core/model/model.h"

#include <span>
#include <unordered_map>

namespace netlens {

/// The nodes of a top-level graph and of its subgraphs, in an order of execution. A node follows those inside it.
[[nodiscard]] std::vector<NodeId> executionOrder(const Model& model, GraphId graph);

/// The top-level graphs that a run may have been of, the main one first.
[[nodiscard]] std::vector<GraphId> runnableGraphs(const Model& model);

/// The values, nodes and modules of one top-level graph, by the names that a runtime or a user calls them.
class GraphNames {
public:
    enum class Kind : std::uint8_t { Value, Node, Module };
    using Index = std::unordered_map<std::string, std::vector<std::uint32_t>>;

    GraphNames(const Model& model, GraphId graph);

    [[nodiscard]] const std::vector<NodeId>& order() const { return m_order; }
    /// From names to ids. A module is listed under its path as the file spells it and under the same path with dots. It
    /// has a scope for each of its calls, in their order.
    [[nodiscard]] const Index& index(Kind kind) const { return m_indices[static_cast<std::size_t>(kind)]; }
    /// Empty if there is none.
    [[nodiscard]] std::span<const std::uint32_t> find(Kind kind, const std::string& name) const;

private:
    void add(Kind kind, std::string_view name, std::uint32_t id);

    std::vector<NodeId> m_order;
    std::array<Index, 3> m_indices;
};

} // namespace netlens
