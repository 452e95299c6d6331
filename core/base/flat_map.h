#pragma once

#include "core/base/hash.h"

#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace netlens {

/// A hash map for millions of entries, in two allocations. Its keys are `std::string_view` or `std::uint64_t`. Adding
/// an entry invalidates the references to the others.
template <typename Key, typename Mapped>
class FlatMap {
public:
    /// Null if there is no such key.
    [[nodiscard]] const Mapped* find(Key key) const {
        const Slot slot = m_slots[placeOf(key, hashOf(key))];
        return slot.entry == kFree ? nullptr : &m_entries[slot.entry].second;
    }
    [[nodiscard]] Mapped* find(Key key) { return const_cast<Mapped*>(std::as_const(*this).find(key)); }
    [[nodiscard]] bool empty() const { return m_entries.empty(); }

    /// The key's value, and whether the key was added by this call. An added key gets the value `initial`.
    std::pair<Mapped&, bool> tryEmplace(Key key, Mapped initial = {}) {
        if (2 * m_entries.size() >= m_slots.size()) rehash(2 * m_slots.size());
        const std::uint32_t hash = hashOf(key);
        Slot& slot = m_slots[placeOf(key, hash)];
        const bool isNew = slot.entry == kFree;
        if (isNew) {
            slot = {hash, static_cast<std::uint32_t>(m_entries.size())};
            m_entries.emplace_back(key, std::move(initial));
        }
        return {m_entries[slot.entry].second, isNew};
    }

    Mapped& operator[](Key key) { return tryEmplace(key).first; }

    /// Makes room for this many entries in all.
    void reserve(std::size_t count) {
        m_entries.reserve(count);
        if (2 * count > m_slots.size()) rehash(std::bit_ceil(2 * count));
    }

private:
    static constexpr std::uint32_t kFree = UINT32_MAX;

    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = kFree;
    };

    static std::uint32_t hashOf(std::string_view key) { return hashBytes(key); }
    static std::uint32_t hashOf(std::uint64_t key) { return hashCombine(0, key); }

    /// The slot that has the key, or else the free one where it belongs.
    [[nodiscard]] std::size_t placeOf(const Key& key, std::uint32_t hash) const {
        for (std::size_t place = hash;; ++place) {
            place &= m_slots.size() - 1;
            const Slot slot = m_slots[place];
            if (slot.entry == kFree || (slot.hash == hash && m_entries[slot.entry].first == key)) return place;
        }
    }

    void rehash(std::size_t slots) {
        for (const Slot slot : std::exchange(m_slots, std::vector<Slot>(slots))) {
            if (slot.entry != kFree) m_slots[placeOf(m_entries[slot.entry].first, slot.hash)] = slot;
        }
    }

    std::vector<Slot> m_slots = std::vector<Slot>(16); ///< open addressing, at most half full
    std::vector<std::pair<Key, Mapped>> m_entries;
};

} // namespace netlens
