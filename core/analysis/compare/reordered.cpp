#include "core/analysis/compare/flow.h"
#include "core/base/hash.h"

#include <algorithm>
#include <numeric>

// Twin nodes, which apply one operator to the same values, are told apart only by what lies far from them. So each
// vertex gets a colour from the whole graph, and pairs spread along the edges, where one choice forces the next.
namespace netlens::compare {
namespace {

constexpr int kColouringRounds = 3;

std::vector<Key> coloursOf(const Flow& flow) {
    std::vector<Key> colours;
    for (std::uint32_t vertex = 0; vertex < flow.size(); ++vertex) {
        const Labels& labels = flow.labels[vertex];
        colours.push_back(hashCombine(hashCombine(labels.exact, labels.content), flow.isPort(vertex) ? vertex + 1 : 0));
    }
    const std::vector<std::uint32_t> order = flow.orderByEdges();
    for (int round = 0; round < kColouringRounds; ++round) {
        for (const std::uint32_t vertex : order) {
            for (const std::uint32_t source : flow.sources[vertex])
                colours[vertex] = hashCombine(colours[vertex], colours[source]);
        }
        std::vector<Key> fromUsers(flow.size());
        for (auto vertex = order.rbegin(); vertex != order.rend(); ++vertex) {
            colours[*vertex] = hashCombine(colours[*vertex], fromUsers[*vertex]);
            Key position = 0;
            for (const std::uint32_t source : flow.sources[*vertex])
                fromUsers[source] += hashCombine(colours[*vertex], position++);
        }
    }
    return colours;
}

class Spread {
public:
    explicit Spread(const Flows& flows)
        : m_flows(flows), m_colours{coloursOf(flows[kA]), coloursOf(flows[kB])},
          m_matching(flows[kA].size(), flows[kB].size()) {}

    Matching run(const Progress& progress) && {
        std::array<std::vector<std::uint32_t>, 2> all;
        for (const std::size_t side : kSides) {
            all[side].resize(m_flows[side].size());
            std::iota(all[side].begin(), all[side].end(), 0);
        }
        addCandidates({all[kA], all[kB]});
        while (!m_candidates.empty()) {
            progress.checkCancelled();
            if (const std::optional<Pair> pair = takePair(m_candidates.back())) {
                joinWithSources(*pair);
            } else {
                m_candidates.pop_back();
            }
        }
        return std::move(m_matching);
    }

private:
    /// Vertices of each side that must be paired among themselves, sorted by colour.
    using Candidates = std::array<std::vector<std::pair<Key, std::uint32_t>>, 2>;

    void addCandidates(std::array<std::span<const std::uint32_t>, 2> vertices) {
        Candidates& candidates = m_candidates.emplace_back();
        for (const std::size_t side : kSides) {
            for (const std::uint32_t vertex : vertices[side])
                candidates[side].emplace_back(m_colours[side][vertex], vertex);
            std::ranges::sort(candidates[side]);
        }
    }

    std::optional<Pair> takePair(Candidates& candidates) const {
        auto& [a, b] = candidates;
        while (!a.empty() && !b.empty()) {
            if (m_matching.has(kA, a.back().second) || a.back().first > b.back().first) {
                a.pop_back();
            } else if (m_matching.has(kB, b.back().second) || b.back().first > a.back().first) {
                b.pop_back();
            } else {
                return Pair{a.back().second, b.back().second};
            }
        }
        return std::nullopt;
    }

    /// Pairs the two, and all that they are computed from. The users of `first` are the next candidates, so that each
    /// free choice is made close to the earlier ones.
    void joinWithSources(Pair first) {
        std::vector<Pair> joined;
        if (m_matching.join(first)) joined.push_back(first);
        for (std::size_t next = 0; next < joined.size(); ++next) {
            const auto a = m_flows[kA].sources[joined[next][kA]];
            const auto b = m_flows[kB].sources[joined[next][kB]];
            for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
                if (m_matching.join({a[i], b[i]})) joined.push_back({a[i], b[i]});
            }
        }
        for (auto pair = joined.rbegin(); pair != joined.rend(); ++pair)
            addCandidates({m_flows[kA].users[(*pair)[kA]], m_flows[kB].users[(*pair)[kB]]});
    }

    const Flows& m_flows;
    std::array<std::vector<Key>, 2> m_colours;
    Matching m_matching;
    std::vector<Candidates> m_candidates; ///< the last is worked through first
};

} // namespace

Matching matchReordered(const Flows& flows, const Progress& progress) {
    return Spread(flows).run(progress);
}

} // namespace netlens::compare
