#include "core/analysis/compare/matching.h"

#include <algorithm>
#include <utility>

namespace netlens::compare {

std::vector<Pair> Matching::pairs() const {
    std::vector<Pair> all;
    for (std::uint32_t id = 0; id < size(kA); ++id) {
        if (has(kA, id)) all.push_back({id, partner(kA, id)});
    }
    return all;
}

bool Matching::join(Pair pair) {
    if (!isFree(pair)) return false;
    m_partners[kA][pair[kA]] = pair[kB];
    m_partners[kB][pair[kB]] = pair[kA];
    return true;
}

void Matching::move(std::size_t side, std::uint32_t from, std::uint32_t to) {
    const std::uint32_t other = std::exchange(m_partners[side][from], kNone);
    m_partners[side][to] = other;
    m_partners[1 - side][other] = to;
}

std::vector<Pair> pairsByKey(const Matching& matching, const Keys& keys, Repeated repeated) {
    std::array<std::vector<std::pair<Key, std::uint32_t>>, 2> sorted;
    for (const std::size_t side : kSides) {
        for (std::uint32_t id = 0; id < matching.size(side); ++id) {
            if (keys[side][id] != 0 && !matching.has(side, id)) sorted[side].emplace_back(keys[side][id], id);
        }
        std::ranges::sort(sorted[side]);
    }
    const auto isAlone = [&](std::size_t side, std::size_t at) {
        const auto& list = sorted[side];
        return (at == 0 || list[at - 1].first != list[at].first) &&
               (at + 1 == list.size() || list[at + 1].first != list[at].first);
    };
    std::vector<Pair> found;
    for (std::size_t a = 0, b = 0; a < sorted[kA].size() && b < sorted[kB].size();) {
        const Key first = sorted[kA][a].first;
        const Key second = sorted[kB][b].first;
        if (first == second && (repeated == Repeated::InOrder || (isAlone(kA, a) && isAlone(kB, b))))
            found.push_back({sorted[kA][a].second, sorted[kB][b].second});
        if (first <= second) ++a;
        if (second <= first) ++b;
    }
    std::ranges::sort(found);
    return found;
}

void joinByKey(Matching& matching, const Keys& keys, Repeated repeated) {
    for (const Pair pair : pairsByKey(matching, keys, repeated)) matching.join(pair);
}

} // namespace netlens::compare
