#pragma once

#include "core/base/flat_map.h"
#include "core/model/ids.h"

#include <string_view>
#include <vector>

namespace netlens::torch {

/// Code such as `y[:, 0] = x` writes into a view of `y` and goes on with `y` itself, so no value links the write to
/// what follows. This finds those links within one graph, whose nodes are noted in the order in which they run.
class WriteOrder {
public:
    using Id = std::uint32_t; ///< of a value

    /// Whether the operator's results share the memory of its first argument.
    [[nodiscard]] static bool isView(std::string_view op);

    /// Adds the node that last wrote into the value's memory, unless the value comes from that node or a later one.
    void addWriterOf(Id value, std::vector<NodeId>& writers) const;
    /// `node` changed the value in place.
    void noteWrite(Id value, NodeId node);
    /// `node` gave `result`, which is a view of `source` or that very tensor.
    void noteAlias(Id result, Id source, NodeId node);

private:
    struct Alias {
        Id base = 0;
        NodeId producer = kNone;
    };

    [[nodiscard]] Id baseOf(Id value) const;

    FlatMap<std::uint64_t, Alias> m_aliases;
    FlatMap<std::uint64_t, NodeId> m_writers; ///< the last writer, by the value that owns the memory
};

} // namespace netlens::torch
