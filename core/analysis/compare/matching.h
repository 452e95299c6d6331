#pragma once

#include "core/model/ids.h"

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace netlens::compare {

/// Indices for the first model and the second.
constexpr std::size_t kA = 0;
constexpr std::size_t kB = 1;
constexpr std::array kSides{kA, kB};

/// An index on each side; `kNone` on a side that lacks the thing.
using Pair = std::array<std::uint32_t, 2>;

/// The pair that has `own` on `side`, and `other` on the other side.
[[nodiscard]] constexpr Pair pairFrom(std::size_t side, std::uint32_t own, std::uint32_t other = kNone) {
    return side == kA ? Pair{own, other} : Pair{other, own};
}

/// A one-to-one pairing of some of the things on each side.
class Matching {
public:
    Matching() = default;
    Matching(std::size_t countA, std::size_t countB)
        : m_partners{std::vector(countA, kNone), std::vector(countB, kNone)} {}

    [[nodiscard]] std::uint32_t size(std::size_t side) const { return m_partners[side].size(); }
    /// On the other side, or `kNone`.
    [[nodiscard]] std::uint32_t partner(std::size_t side, std::uint32_t id) const { return m_partners[side][id]; }
    [[nodiscard]] bool has(std::size_t side, std::uint32_t id) const { return partner(side, id) != kNone; }
    /// Whether the two are paired with each other.
    [[nodiscard]] bool joins(Pair pair) const { return partner(kA, pair[kA]) == pair[kB]; }
    /// Whether neither has a partner.
    [[nodiscard]] bool isFree(Pair pair) const { return !has(kA, pair[kA]) && !has(kB, pair[kB]); }
    /// In the order of the first side.
    [[nodiscard]] std::vector<Pair> pairs() const;

    /// Pairs the two. Does nothing and returns false if either has a partner.
    bool join(Pair pair);
    /// Gives the partner of `from` to `to`, which is free and on the same side.
    void move(std::size_t side, std::uint32_t from, std::uint32_t to);

private:
    std::array<std::vector<std::uint32_t>, 2> m_partners;
};

/// A hash by which things are paired. 0 pairs with nothing.
using Key = std::uint64_t;
using Keys = std::array<std::vector<Key>, 2>;

/// A key that two paired things share, and no others. It is 0 for `kNone` and for a thing without a partner.
[[nodiscard]] inline Key keyOfPair(const Matching& matching, std::size_t side, std::uint32_t id) {
    if (id == kNone || !matching.has(side, id)) return 0;
    return Key{1} + (side == kA ? id : matching.partner(kB, id));
}

/// What to do with several things on one side that have the same key: pair them in their order, or not at all.
enum class Repeated : std::uint8_t { InOrder, Skipped };

/// The free things with equal keys, in the order of the first side.
[[nodiscard]] std::vector<Pair> pairsByKey(const Matching& matching, const Keys& keys, Repeated repeated);
void joinByKey(Matching& matching, const Keys& keys, Repeated repeated = Repeated::InOrder);

/// The keys that `keyOf(side, id)` gives for the free things.
template <typename KeyOf>
[[nodiscard]] Keys keysOf(const Matching& matching, KeyOf keyOf) {
    Keys keys;
    for (const std::size_t side : kSides) {
        keys[side].resize(matching.size(side));
        for (std::uint32_t id = 0; id < matching.size(side); ++id) {
            if (!matching.has(side, id)) keys[side][id] = keyOf(side, id);
        }
    }
    return keys;
}

} // namespace netlens::compare
