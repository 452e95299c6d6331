#include "core/model/str.h"

#include "core/base/hash.h"
#include "core/base/load_budget.h"

#include <bit>
#include <cstring>
#include <utility>

namespace netlens {

StringPool::Slot& StringPool::slotFor(std::string_view text, std::uint32_t hash) {
    for (std::size_t index = hash;; ++index) {
        Slot& slot = m_slots[index & (m_slots.size() - 1)];
        if (slot.data == nullptr || (slot.hash == hash && std::string_view(slot.data, slot.size) == text)) return slot;
    }
}

void StringPool::reserve(std::size_t more) {
    const std::size_t wanted = 2 * (m_count + more);
    if (wanted <= m_slots.size()) return;
    for (const Slot& old : std::exchange(m_slots, std::vector<Slot>(std::bit_ceil(wanted)))) {
        if (old.data != nullptr) slotFor({old.data, old.size}, old.hash) = old;
    }
}

Str StringPool::intern(std::string_view text) {
    if (text.empty()) return {};
    LoadBudget::spendWork(text.size());
    reserve(1);
    const auto hash = static_cast<std::uint32_t>(hashBytes(text));
    Slot& slot = slotFor(text, hash);
    if (slot.data == nullptr) {
        LoadBudget::spendMemory(text.size());
        void* copy = std::memcpy(m_storage.allocate(text.size(), 1), text.data(), text.size());
        slot = {static_cast<const char*>(copy), static_cast<std::uint32_t>(text.size()), hash};
        ++m_count;
    }
    return Str(std::string_view(slot.data, slot.size));
}

} // namespace netlens
