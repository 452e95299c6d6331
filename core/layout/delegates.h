#pragma once

#include "core/model/model.h"

#include <algorithm>

namespace netlens {

/// Tells a model's delegates apart: they are numbered from 0, in the file's order.
class DelegateNumbers {
public:
    DelegateNumbers() = default;
    explicit DelegateNumbers(const Model& model) {
        for (NodeId id = 0; id < model.nodes.size(); ++id) {
            if (model.operatorOf(model.nodes[id]).info.category == Category::Delegate) m_delegates.push_back(id);
        }
    }

    /// `kNone` for another node, and for a model's only delegate.
    [[nodiscard]] std::uint32_t numberOf(NodeId node) const {
        const auto found = std::ranges::lower_bound(m_delegates, node);
        const bool isOneOfSeveral = m_delegates.size() > 1 && found != m_delegates.end() && *found == node;
        return isOneOfSeveral ? static_cast<std::uint32_t>(found - m_delegates.begin()) : kNone;
    }

private:
    std::vector<NodeId> m_delegates;
};

} // namespace netlens
