#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace netlens {

/// A union-find of the numbers below a count. Each starts in a set of its own.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    /// The member that stands for the set of `member`.
    [[nodiscard]] std::uint32_t leaderOf(std::uint32_t member) {
        while (m_parents[member] != member) {
            m_parents[member] = m_parents[m_parents[member]];
            member = m_parents[member];
        }
        return member;
    }

    /// Joins two sets under the leader of `other`.
    void unite(std::uint32_t member, std::uint32_t other) {
        const std::uint32_t leader = leaderOf(other);
        m_parents[leaderOf(member)] = leader;
    }

private:
    std::vector<std::uint32_t> m_parents;
};

} // namespace netlens
