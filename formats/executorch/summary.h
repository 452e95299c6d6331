#pragma once

#include "core/model/builder.h"

namespace netlens::executorch {

/// Collects which backend runs each node, over all methods.
class Summary {
public:
    void addKernel(NodeId node) { m_kernels.push_back(node); }
    void addDelegate(NodeId node, const Bytes& blob) { m_calls.emplace_back(node, blob); }

    /// Operators and bytes by backend, and the operations that each backend has.
    void addSections(ModelBuilder& builder) const;

private:
    std::vector<NodeId> m_kernels;
    std::vector<std::pair<NodeId, Bytes>> m_calls;
};

} // namespace netlens::executorch
