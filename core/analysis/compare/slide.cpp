#include "core/analysis/compare/flow.h"

#include <algorithm>
#include <tuple>

namespace netlens::compare {
namespace {

/// A step looks at all edges into the users of two vertices. A run is not moved past a vertex with more than this.
constexpr std::size_t kMostEdgesPassed = 256;

/// For each vertex, how many earlier ones are still used by it or a later one.
std::vector<int> liveCounts(const Flow& flow) {
    std::vector<int> live(flow.size() + 2);
    for (std::uint32_t vertex = 0; vertex < flow.size(); ++vertex) {
        const auto users = flow.users[vertex];
        if (users.empty() || users.back() <= vertex) continue;
        ++live[vertex + 1];
        --live[users.back() + 1];
    }
    std::partial_sum(live.begin(), live.end(), live.begin());
    return live;
}

/// Moves the runs of unpaired vertices of one side.
class Slider {
public:
    Slider(const Flows& flows, Matching& matching, std::size_t side)
        : m_flows(flows), m_flow(flows[side]), m_matching(matching), m_side(side), m_live(liveCounts(m_flow)),
          m_nodesEnd(m_flow.size() - m_flow.outputCount) {}

    void run() {
        for (std::uint32_t next = m_flow.inputCount; next < m_nodesEnd; ++next) {
            if (paired(next)) continue;
            m_start = next;
            m_end = next;
            while (m_end < m_nodesEnd && !paired(m_end)) ++m_end;
            const std::uint32_t end = m_end;
            settle();
            next = std::max(end, m_end) - 1;
        }
    }

private:
    [[nodiscard]] bool paired(std::uint32_t vertex) const { return m_matching.has(m_side, vertex); }

    /// Tries each place within the run's own length, and stays at the best.
    void settle() {
        const std::uint32_t home = m_start;
        const std::uint32_t length = m_end - m_start;
        m_change = {};
        auto best = std::pair(rating(), home);
        for (const bool up : {true, false}) {
            for (std::uint32_t steps = 0; steps < length && canStep(up); ++steps) {
                step(up);
                if (rating() < best.first) best = {rating(), m_start};
            }
            while (m_start != home) step(!up);
        }
        while (m_start != best.second) step(best.second < m_start);
    }

    /// Rates the run's present place; less is better. `Mismatch::otherNames` is left out, because after an inserted
    /// layer all such names are one number off.
    [[nodiscard]] std::tuple<std::int64_t, std::int64_t, bool, int, std::uint32_t> rating() const {
        const bool alone = (m_start == 0 || paired(m_start - 1)) && (m_end == m_flow.size() || paired(m_end));
        return {m_change.differences, m_change.weightNames, alone, m_live[m_start], m_flow.scopeDepths[m_start]};
    }

    /// The vertex that gives up its partner in a step, and the one that takes it.
    [[nodiscard]] std::array<std::uint32_t, 2> handover(bool up) const {
        return up ? std::array{m_start - 1, m_end - 1} : std::array{m_end, m_start};
    }

    [[nodiscard]] bool canStep(bool up) const {
        if (up ? m_start == m_flow.inputCount : m_end == m_nodesEnd) return false;
        const auto [from, to] = handover(up);
        return paired(from) && m_flow.labels[from].op == m_flow.labels[to].op && hasFewEdges(from) && hasFewEdges(to);
    }

    [[nodiscard]] bool hasFewEdges(std::uint32_t vertex) const {
        std::size_t edges = 0;
        for (const std::uint32_t user : m_flow.users[vertex]) edges += m_flow.sources[user].size();
        return edges <= kMostEdgesPassed;
    }

    void step(bool up) {
        const auto [from, to] = handover(up);
        std::vector<std::uint32_t> touched{from, to};
        for (const std::uint32_t vertex : {from, to})
            touched.insert(touched.end(), m_flow.users[vertex].begin(), m_flow.users[vertex].end());
        std::ranges::sort(touched);
        touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
        const auto count = [&](int sign) {
            for (const std::uint32_t vertex : touched) {
                const Mismatch mismatch = mismatchAt(m_flows, m_matching, m_side, vertex);
                m_change += {sign * mismatch.differences, sign * mismatch.weightNames};
            }
        };
        count(-1);
        m_matching.move(m_side, from, to);
        count(1);
        m_start = up ? m_start - 1 : m_start + 1;
        m_end = up ? m_end - 1 : m_end + 1;
    }

    const Flows& m_flows;
    const Flow& m_flow;
    Matching& m_matching;
    std::size_t m_side;
    std::vector<int> m_live;
    std::uint32_t m_nodesEnd;
    std::uint32_t m_start = 0; ///< of the run being moved
    std::uint32_t m_end = 0;
    Mismatch m_change; ///< how the mismatch has changed since the run began to move
};

} // namespace

void slideInsertions(const Flows& flows, Matching& matching) {
    for (const std::size_t side : kSides) Slider(flows, matching, side).run();
}

} // namespace netlens::compare
