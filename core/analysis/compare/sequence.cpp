#include "core/analysis/compare/sequence.h"

#include <algorithm>
#include <unordered_set>

namespace netlens::compare {
namespace {

constexpr int kMostEditsAtOnce = 400;

/// Myers' greedy search for the fewest insertions and deletions, stopped after `kMostEditsAtOnce`.
class EditSearch {
public:
    EditSearch(std::span<const Key> a, std::span<const Key> b) : m_a(a), m_b(b) {
        const auto total = static_cast<int>(a.size() + b.size());
        for (int edits = 0; edits <= kMostEditsAtOnce && m_covered < total; ++edits) extend(edits);
    }

    /// Appends the equal positions along the path that got furthest, and returns where it ends. `origin` is added to
    /// all positions.
    Pair trace(Pair origin, std::vector<Pair>& equal) const {
        const auto at = [&](int x, int edits, int deletions) {
            return Pair{origin[kA] + x, origin[kB] + (x - diagonal(edits, deletions))};
        };
        const auto known = static_cast<std::ptrdiff_t>(equal.size());
        for (int edits = m_edits, deletions = m_deletions; edits >= 0; --edits) {
            const Step step = stepTo(edits, deletions);
            for (int x = m_reach[edits][deletions]; x-- > step.x;) equal.push_back(at(x, edits, deletions));
            deletions = step.deletionsBefore;
        }
        std::reverse(equal.begin() + known, equal.end());
        return at(m_reach[m_edits][m_deletions], m_edits, m_deletions);
    }

private:
    struct Step {
        int x = 0; ///< the position in the first sequence; negative if no path leads here
        int deletionsBefore = 0;
    };

    static int diagonal(int edits, int deletions) { return 2 * deletions - edits; }

    [[nodiscard]] Step stepTo(int edits, int deletions) const {
        if (edits == 0) return {};
        const std::vector<int>& before = m_reach[edits - 1];
        const bool canInsert = deletions < edits && before[deletions] - diagonal(edits, deletions) <= std::ssize(m_b);
        const bool canDelete = deletions > 0 && before[deletions - 1] >= 0 && before[deletions - 1] < std::ssize(m_a);
        const int inserted = canInsert ? before[deletions] : -1;
        const int deleted = canDelete ? before[deletions - 1] + 1 : -1;
        return inserted >= deleted ? Step{inserted, deletions} : Step{deleted, deletions - 1};
    }

    void extend(int edits) {
        std::vector<int> reach(edits + 1, -1);
        for (int deletions = 0; deletions <= edits; ++deletions) {
            int x = stepTo(edits, deletions).x;
            if (x < 0) continue;
            int y = x - diagonal(edits, deletions);
            while (x < std::ssize(m_a) && y < std::ssize(m_b) && m_a[x] == m_b[y]) {
                ++x;
                ++y;
            }
            reach[deletions] = x;
            if (x + y <= m_covered) continue;
            m_covered = x + y;
            m_edits = edits;
            m_deletions = deletions;
        }
        m_reach.push_back(std::move(reach));
    }

    std::span<const Key> m_a;
    std::span<const Key> m_b;
    /// How far into `m_a` a path gets: by its edits, then by how many of them are deletions.
    std::vector<std::vector<int>> m_reach;
    // Of the path that got furthest: the elements of both sequences that it passed, and its place in `m_reach`.
    int m_covered = -1;
    int m_edits = 0;
    int m_deletions = 0;
};

/// Pairs the common start and end directly, and searches what lies between them piece by piece.
std::vector<Pair> alignShared(std::span<const Key> a, std::span<const Key> b, const Progress& progress) {
    std::vector<Pair> equal;
    Pair at{0, 0};
    for (; at[kA] < a.size() && at[kB] < b.size() && a[at[kA]] == b[at[kB]]; ++at[kA], ++at[kB]) equal.push_back(at);
    Pair end{static_cast<std::uint32_t>(a.size()), static_cast<std::uint32_t>(b.size())};
    while (at[kA] < end[kA] && at[kB] < end[kB] && a[end[kA] - 1] == b[end[kB] - 1]) end = {end[kA] - 1, end[kB] - 1};
    while (at[kA] < end[kA] && at[kB] < end[kB]) {
        progress.checkCancelled();
        at = EditSearch(a.first(end[kA]).subspan(at[kA]), b.first(end[kB]).subspan(at[kB])).trace(at, equal);
    }
    for (; end[kA] < a.size(); ++end[kA], ++end[kB]) equal.push_back(end);
    return equal;
}

} // namespace

std::vector<Pair> commonSubsequence(const Keys& keys, const Progress& progress) {
    // What only one side has cannot be part of it, and would use up the search's edits.
    Keys shared;
    std::array<std::vector<std::uint32_t>, 2> positions;
    for (const std::size_t side : kSides) {
        const std::unordered_set<Key> others(keys[1 - side].begin(), keys[1 - side].end());
        for (std::uint32_t at = 0; at < keys[side].size(); ++at) {
            if (!others.contains(keys[side][at])) continue;
            shared[side].push_back(keys[side][at]);
            positions[side].push_back(at);
        }
    }
    std::vector<Pair> equal = alignShared(shared[kA], shared[kB], progress);
    for (Pair& pair : equal) pair = {positions[kA][pair[kA]], positions[kB][pair[kB]]};
    return equal;
}

std::vector<Pair> ascendingChain(const std::vector<Pair>& pairs) {
    std::vector<std::uint32_t> ends; // for each length, the chain that ends lowest
    std::vector<std::uint32_t> previous(pairs.size(), kNone);
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        const auto place =
            std::ranges::lower_bound(ends, pairs[index][kB], {}, [&](std::uint32_t end) { return pairs[end][kB]; });
        if (place != ends.begin()) previous[index] = place[-1];
        if (place == ends.end()) {
            ends.push_back(index);
        } else {
            *place = index;
        }
    }
    std::vector<Pair> chain;
    for (std::uint32_t index = ends.empty() ? kNone : ends.back(); index != kNone; index = previous[index])
        chain.push_back(pairs[index]);
    std::ranges::reverse(chain);
    return chain;
}

} // namespace netlens::compare
