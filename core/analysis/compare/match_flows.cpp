#include "core/analysis/compare/flow.h"
#include "core/analysis/compare/sequence.h"
#include "core/base/hash.h"

#include <algorithm>
#include <tuple>

// No one clue is always right: names are renumbered, weights are retrained or swapped, every shape may change, and
// files list the same nodes in other orders. So several cheap attempts trust different clues, and the one that leaves
// the least to report wins.
namespace netlens::compare {
namespace {

struct Clues {
    Key Labels::*anchor = nullptr; ///< vertices that alone have this label on each side are paired first
    Surroundings Flow::*surroundings = &Flow::exactly;
    bool orderByEdges = false;
};

constexpr std::array kAttempts{
    Clues{},
    Clues{.anchor = &Labels::content},
    Clues{.anchor = &Labels::name},
    Clues{.surroundings = &Flow::byOperator},
    Clues{.orderByEdges = true},
    Clues{.anchor = &Labels::content, .surroundings = &Flow::byOperator, .orderByEdges = true},
};

class Attempt {
public:
    Attempt(const Flows& flows, const Clues& clues, const Progress& progress)
        : m_flows(flows), m_clues(clues), m_progress(progress), m_matching(flows[kA].size(), flows[kB].size()) {
        for (const std::size_t side : kSides) {
            m_positions[side].resize(flows[side].size());
            std::iota(m_positions[side].begin(), m_positions[side].end(), 0);
            m_orders[side] = clues.orderByEdges ? flows[side].orderByEdges() : m_positions[side];
            for (std::uint32_t at = 0; at < flows[side].size(); ++at) m_positions[side][m_orders[side][at]] = at;
        }
    }

    Matching run() && {
        joinPorts();
        if (m_clues.anchor != nullptr) joinAnchors();
        const Keys surroundings = keysOf(m_matching, [&](std::size_t side, std::uint32_t vertex) {
            const Surroundings& around = m_flows[side].*m_clues.surroundings;
            return hashCombine(around.before[vertex], around.after[vertex]);
        });
        alignGaps(surroundings);
        growMatching(m_flows, m_matching, m_progress);
        // What remains has moved, or has only new neighbours.
        joinMoved(surroundings);
        for (const auto label : {&Labels::exact, &Labels::op}) {
            alignGaps(labelKeys(label));
            growMatching(m_flows, m_matching, m_progress);
        }
        slideInsertions(m_flows, m_matching);
        return std::move(m_matching);
    }

private:
    [[nodiscard]] Keys labelKeys(Key Labels::*label) const {
        return keysOf(m_matching, [&](std::size_t side, std::uint32_t id) { return m_flows[side].labels[id].*label; });
    }

    /// Callers pass arguments and take results by position; only if their number has changed do names count.
    void joinPorts() {
        const auto& [a, b] = m_flows;
        for (std::uint32_t i = 0; a.inputCount == b.inputCount && i < a.inputCount; ++i) m_matching.join({i, i});
        for (std::uint32_t i = 1; a.outputCount == b.outputCount && i <= a.outputCount; ++i)
            m_matching.join({a.size() - i, b.size() - i});
        joinByKey(m_matching, keysOf(m_matching, [&](std::size_t side, std::uint32_t vertex) {
                      return vertex < m_flows[side].inputCount ? m_flows[side].labels[vertex].name : 0;
                  }));
    }

    /// The largest subset of the pairs that has the same order on both sides, as positions in `m_orders`.
    [[nodiscard]] std::vector<Pair> chainOf(std::vector<Pair> pairs) const {
        for (Pair& pair : pairs) pair = {m_positions[kA][pair[kA]], m_positions[kB][pair[kB]]};
        if (m_clues.orderByEdges) std::ranges::sort(pairs);
        return ascendingChain(pairs);
    }

    void joinAnchors() {
        for (const Pair at : chainOf(pairsByKey(m_matching, labelKeys(m_clues.anchor), Repeated::Skipped)))
            m_matching.join({m_orders[kA][at[kA]], m_orders[kB][at[kB]]});
    }

    /// Pairs vertices that have moved. Their weights and names must agree too: by its surroundings alone, a removed
    /// layer would be paired with one that was inserted elsewhere.
    void joinMoved(const Keys& surroundings) {
        const auto identity = [&](std::size_t side, std::uint32_t vertex) {
            const Labels& labels = m_flows[side].labels[vertex];
            return hashCombine(hashCombine(surroundings[side][vertex], labels.content), labels.name);
        };
        joinByKey(m_matching, keysOf(m_matching, identity), Repeated::Skipped);
    }

    /// Between each two consecutive pairs, aligns the unpaired vertices by their keys, as `diff` aligns lines.
    void alignGaps(const Keys& keys) {
        std::vector<Pair> fences = chainOf(m_matching.pairs());
        fences.push_back({m_flows[kA].size(), m_flows[kB].size()});
        Pair start{0, 0};
        for (const Pair fence : fences) {
            if (start[kA] < fence[kA] && start[kB] < fence[kB]) alignGap(keys, start, fence);
            start = {fence[kA] + 1, fence[kB] + 1};
        }
    }

    void alignGap(const Keys& keys, Pair start, Pair end) {
        Keys lines;
        std::array<std::vector<std::uint32_t>, 2> vertices;
        for (const std::size_t side : kSides) {
            for (std::uint32_t at = start[side]; at < end[side]; ++at) {
                const std::uint32_t vertex = m_orders[side][at];
                if (m_matching.has(side, vertex)) continue;
                lines[side].push_back(keys[side][vertex]);
                vertices[side].push_back(vertex);
            }
        }
        for (const Pair equal : commonSubsequence(lines, m_progress))
            m_matching.join({vertices[kA][equal[kA]], vertices[kB][equal[kB]]});
    }

    const Flows& m_flows;
    const Clues& m_clues;
    const Progress& m_progress;
    Matching m_matching;
    std::array<std::vector<std::uint32_t>, 2> m_orders;
    std::array<std::vector<std::uint32_t>, 2> m_positions;
};

/// Whether two paired vertices read from different places. A source without a partner does not count, because it is a
/// difference by itself.
bool isRewired(const Flows& flows, const Matching& matching, Pair pair) {
    const auto a = flows[kA].sources[pair[kA]];
    const auto b = flows[kB].sources[pair[kB]];
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        if (matching.has(kA, a[i]) && matching.has(kB, b[i]) && !matching.joins({a[i], b[i]})) return true;
    }
    return a.size() != b.size();
}

Mismatch totalMismatch(const Flows& flows, const Matching& matching) {
    Mismatch total;
    for (const std::size_t side : kSides) {
        for (std::uint32_t vertex = 0; vertex < flows[side].size(); ++vertex) {
            if (side == kA || !matching.has(side, vertex)) total += mismatchAt(flows, matching, side, vertex);
        }
    }
    return total;
}

} // namespace

Mismatch& Mismatch::operator+=(const Mismatch& other) {
    differences += other.differences;
    weightNames += other.weightNames;
    otherNames += other.otherNames;
    return *this;
}

bool Mismatch::operator<(const Mismatch& other) const {
    return std::tie(differences, weightNames, otherNames) <
           std::tie(other.differences, other.weightNames, other.otherNames);
}

Mismatch mismatchAt(const Flows& flows, const Matching& matching, std::size_t side, std::uint32_t vertex) {
    if (!matching.has(side, vertex)) return {.differences = 2};
    const Pair pair = pairFrom(side, vertex, matching.partner(side, vertex));
    const Labels& a = flows[kA].labels[pair[kA]];
    const Labels& b = flows[kB].labels[pair[kB]];
    Mismatch found;
    if (a.exact != b.exact || isRewired(flows, matching, pair)) found.differences += 2;
    if (a.content != b.content) ++found.differences;
    // Where the weights are seen to be the same, their names tell no more than other names do.
    const bool onlyNamesTell = a.weighted && (a.content == 0 || a.content != b.content);
    if (a.name != b.name) ++(onlyNamesTell ? found.weightNames : found.otherNames);
    return found;
}

Matching matchFlows(const Flows& flows, const Progress& progress) {
    Matching best;
    Mismatch least{.differences = INT64_MAX};
    for (const Clues& clues : kAttempts) {
        progress.checkCancelled();
        Matching matching = Attempt(flows, clues, progress).run();
        if (const Mismatch mismatch = totalMismatch(flows, matching); mismatch < least) {
            least = mismatch;
            best = std::move(matching);
        }
        if (least.differences == 0) return best;
    }
    if (flows[kA].size() == flows[kB].size()) {
        if (Matching matching = matchReordered(flows, progress); totalMismatch(flows, matching).differences == 0)
            return matching;
    }
    return best;
}

} // namespace netlens::compare
