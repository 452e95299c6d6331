#include "core/analysis/compare/flow.h"

#include <algorithm>
#include <queue>

namespace netlens::compare {
namespace {

/// Bounds the work at a vertex with very many edges.
constexpr std::size_t kMostNeighbours = 12;
/// A value with more users than this, such as an attention mask, is no clue to which of them correspond.
constexpr std::size_t kMostTellingUsers = 6;

std::span<const std::uint32_t> firstFew(std::span<const std::uint32_t> vertices) {
    return vertices.first(std::min(vertices.size(), kMostNeighbours));
}

/// Each pair offers its unpaired neighbours as further pairs, and the offer with the best score is taken next.
class Growth {
public:
    Growth(const Flows& flows, Matching& matching) : m_flows(flows), m_matching(matching) {}

    void run(const Progress& progress) {
        for (const Pair pair : m_matching.pairs()) offerAround(pair);
        while (!m_offers.empty()) {
            progress.checkCancelled();
            const Pair pair = m_offers.top().second;
            m_offers.pop();
            if (m_matching.join(pair)) offerAround(pair);
        }
    }

private:
    void offerAround(Pair pair) {
        for (const IndexLists Flow::*edges : {&Flow::sources, &Flow::users}) {
            if (edges == &Flow::users && m_flows[kA].users[pair[kA]].size() > kMostTellingUsers) continue;
            for (const std::size_t side : kSides) {
                m_free[side].clear();
                for (const std::uint32_t vertex : (m_flows[side].*edges)[pair[side]]) {
                    if (!m_matching.has(side, vertex)) m_free[side].push_back(vertex);
                }
            }
            for (std::size_t a = 0; a < m_free[kA].size(); ++a) {
                const std::size_t end = std::min(m_free[kB].size(), a + kMostNeighbours);
                for (std::size_t b = a - std::min(a, kMostNeighbours); b < end; ++b)
                    offer({m_free[kA][a], m_free[kB][b]});
            }
        }
    }

    /// Scores the sources of the two that are paired with each other: 2 if in the same position, and 1 if in another.
    [[nodiscard]] int sourcesShared(Pair pair) const {
        const auto a = firstFew(m_flows[kA].sources[pair[kA]]);
        const auto b = firstFew(m_flows[kB].sources[pair[kB]]);
        int shared = 0;
        for (std::size_t i = 0; i < a.size(); ++i) {
            const std::uint32_t partner = m_matching.partner(kA, a[i]);
            shared += i < b.size() && b[i] == partner ? 2 : std::ranges::count(b, partner) > 0 ? 1 : 0;
        }
        return shared;
    }

    /// The same for their users, by the position in which a user reads them.
    [[nodiscard]] int usersShared(Pair pair) const {
        int shared = 0;
        for (const std::uint32_t user : firstFew(m_flows[kA].users[pair[kA]])) {
            if (!m_matching.has(kA, user)) continue;
            const auto a = firstFew(m_flows[kA].sources[user]);
            const auto b = firstFew(m_flows[kB].sources[m_matching.partner(kA, user)]);
            const auto inB = std::ranges::find(b, pair[kB]);
            if (inB != b.end()) shared += inB - b.begin() == std::ranges::find(a, pair[kA]) - a.begin() ? 2 : 1;
        }
        return shared;
    }

    [[nodiscard]] bool bothLack(const IndexLists Flow::*edges, Pair pair) const {
        return (m_flows[kA].*edges)[pair[kA]].empty() && (m_flows[kB].*edges)[pair[kB]].empty();
    }

    void offer(Pair pair) {
        const auto& [flowA, flowB] = m_flows;
        const Labels& a = flowA.labels[pair[kA]];
        const Labels& b = flowB.labels[pair[kB]];
        const int sources = sourcesShared(pair);
        const int users = usersShared(pair);
        int score = 2 * (sources + users);
        if (a.op != b.op) {
            // Another operator is the same node only in the very same place, or if it does the same kind of work.
            const bool inSamePlace =
                (sources > 0 || bothLack(&Flow::sources, pair)) && (users > 0 || bothLack(&Flow::users, pair));
            const bool alike = a.role != 0 && a.role == b.role;
            if (!(inSamePlace || alike) || flowA.isPort(pair[kA]) || flowB.isPort(pair[kB])) return;
            score -= alike ? 3 : 4;
        }
        if (a.exact == b.exact) score += 3;
        if (a.content != 0 && a.content == b.content) score += 4;
        if (flowA.exactly.before[pair[kA]] == flowB.exactly.before[pair[kB]]) ++score;
        if (flowA.exactly.after[pair[kA]] == flowB.exactly.after[pair[kB]]) ++score;
        // Equal names only break ties.
        m_offers.emplace(-2 * score - (a.name == b.name ? 1 : 0), pair);
    }

    using Offer = std::pair<int, Pair>; ///< the lowest is taken first

    const Flows& m_flows;
    Matching& m_matching;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> m_offers;
    std::array<std::vector<std::uint32_t>, 2> m_free;
};

} // namespace

void growMatching(const Flows& flows, Matching& matching, const Progress& progress) {
    Growth(flows, matching).run(progress);
}

} // namespace netlens::compare
