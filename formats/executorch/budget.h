#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <cstdint>

namespace netlens::executorch {

/// Keeps the work of reading linear in the file's structure. A flatbuffer may point at one list or string from any
/// number of places, and any number of calls may share a delegate's graph.
class Budget {
public:
    /// What a node, value or tensor costs. An item of a list, or a byte of text, costs 1.
    static constexpr std::uint64_t kObject = 16;

    explicit Budget(std::uint64_t fileSize) : m_unearned(fileSize) {}

    /// Call for each flatbuffer that is loaded. Parts that overlap earn no more than the file's size does.
    void load(std::uint64_t bytes) {
        const std::uint64_t earned = std::min(bytes, m_unearned);
        m_unearned -= earned;
        m_left += earned * kPerByte;
        spend(bytes);
        m_spent -= bytes;
    }

    void spend(std::uint64_t units) {
        if (units > m_left) {
            m_left = 0;
            throw Error(Text::tr("The file is damaged: it repeats its own parts far more often than any model does."));
        }
        m_left -= units;
        m_spent += units;
    }

    /// On all but loading.
    [[nodiscard]] std::uint64_t spent() const { return m_spent; }

    /// Spends on `text`, and passes it on.
    std::string_view take(std::string_view text) {
        spend(text.size());
        return text;
    }

private:
    static constexpr std::uint64_t kPerByte = 8;

    std::uint64_t m_left = 8'000'000;
    std::uint64_t m_spent = 0;
    std::uint64_t m_unearned;
};

} // namespace netlens::executorch
