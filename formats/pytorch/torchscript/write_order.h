#pragma once

#include "formats/pytorch/torchscript/trace/draft.h"

#include <unordered_map>

namespace netlens::torchscript {

/// Code such as `y[:, 0] = x` writes into a view of `y` and goes on with `y` itself, so no value links the write to
/// what follows. This finds those links within one block.
class WriteOrder {
public:
    /// The nodes that last wrote into what `step` reads.
    [[nodiscard]] std::vector<NodeId> writersBefore(const Step& step) const;
    /// Call for each step in turn.
    void note(const Step& step, NodeId node);

private:
    [[nodiscard]] FlowId baseOf(FlowId flow) const;

    std::unordered_map<FlowId, FlowId> m_bases; ///< of views
    std::unordered_map<FlowId, NodeId> m_writers;
};

} // namespace netlens::torchscript
