#pragma once

#include "formats/pytorch/operators/write_order.h"
#include "formats/pytorch/torchscript/trace/draft.h"

namespace netlens::torchscript {

/// `torch::WriteOrder` for the steps of one block.
class WriteOrder {
public:
    /// The nodes that last wrote into what `step` reads.
    [[nodiscard]] std::vector<NodeId> writersBefore(const Step& step) const;
    /// Call for each step in turn.
    void note(const Step& step, NodeId node);

private:
    torch::WriteOrder m_order;
};

} // namespace netlens::torchscript
