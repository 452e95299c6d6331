#pragma once

#include "core/layout/hierarchy/hierarchy.h"

#include <queue>

namespace netlens {

/// Groups that wait to be opened: the one with the highest priority first, and of equal ones the earliest in the model.
template <typename Priority>
class GroupQueue {
public:
    void push(Priority priority, ElementId group) { m_queue.emplace(priority, -std::int64_t{group}); }
    [[nodiscard]] bool empty() const { return m_queue.empty(); }

    [[nodiscard]] ElementId pop() {
        const auto group = static_cast<ElementId>(-m_queue.top().second);
        m_queue.pop();
        return group;
    }

private:
    std::priority_queue<std::pair<Priority, std::int64_t>> m_queue;
};

} // namespace netlens
