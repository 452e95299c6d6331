#pragma once

#include "core/model/builder.h"
#include "ge.pb.h"

#include <span>

namespace netlens::om {

/// Gathers where the compiler put one graph's values in the model's working memory.
class Placements {
public:
    /// `node` is `kNone` for an input.
    void add(const pb::Op& op, NodeId node, std::span<const ValueId> outputs, const Model& model);
    /// Call once the graph's edges are connected. The file stores no lifetimes, but lists its operators in the order in
    /// which they run. A value that lies past `arenaSize`, as variables do, is in other memory and is left out.
    [[nodiscard]] MemoryPlan plan(GraphId graph, std::uint64_t arenaSize, ModelBuilder& builder) const;

private:
    struct Placement {
        ValueId value = kNone; ///< `kNone` for a workspace
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    std::unordered_map<NodeId, std::vector<Placement>> m_ofNode;
};

} // namespace netlens::om
