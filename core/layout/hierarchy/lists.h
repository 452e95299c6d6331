#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace netlens {

/// A list of indices for each of many owners, in two allocations.
class IndexLists {
public:
    using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

    IndexLists() = default;
    /// From (owner, item) pairs. Each list keeps the order of its pairs.
    IndexLists(std::size_t owners, const Pairs& pairs) : m_starts(owners + 2), m_items(pairs.size()) {
        // A counting sort. The counts lie two places on, so that placing the items leaves each start at its owner.
        for (const auto& pair : pairs) ++m_starts[pair.first + 2];
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (const auto& [owner, item] : pairs) m_items[m_starts[owner + 1]++] = item;
    }

    [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t owner) const {
        return {m_items.data() + m_starts[owner], m_items.data() + m_starts[owner + 1]};
    }

private:
    std::vector<std::uint32_t> m_starts;
    std::vector<std::uint32_t> m_items;
};

} // namespace netlens
