#pragma once

#include "core/base/bytes.h"

#include <cstring>
#include <string_view>

namespace netlens::pickle {

/// Reads forward through a small window. A view that it returns lasts until the next call. Past the end it throws an
/// `Error` saying that the file is truncated.
class Input {
public:
    explicit Input(Bytes bytes) : m_bytes(std::move(bytes)) {}

    [[nodiscard]] std::uint64_t position() const { return m_position; }

    std::string_view take(std::size_t count) {
        if (m_position + count > m_windowStart + m_window.size()) moveWindow(count);
        m_position += count;
        return {m_window.data() + (m_position - count - m_windowStart), count};
    }
    template <typename T>
    T number() {
        T result{};
        std::memcpy(&result, take(sizeof result).data(), sizeof result);
        return result;
    }
    /// Without its line break.
    std::string line();
    /// Passes over bytes without reading them.
    Bytes skip(std::uint64_t count);

private:
    void require(std::uint64_t count) const;
    void moveWindow(std::size_t count);

    Bytes m_bytes;
    std::uint64_t m_position = 0;
    std::uint64_t m_windowStart = 0;
    std::string m_window;
};

} // namespace netlens::pickle
