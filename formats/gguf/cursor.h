#pragma once

#include "core/base/bytes.h"
#include "core/base/progress.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace netlens::gguf {

/// Reads a file's fields in order, through a buffer. All that reads throws `Error` at the end of the file.
class Cursor {
public:
    /// Reads the magic number and the version. Throws `Error` if either is not known.
    Cursor(Bytes file, const Progress& progress);

    [[nodiscard]] std::uint32_t version() const { return m_version; }
    [[nodiscard]] bool isBigEndian() const { return m_bigEndian; }
    [[nodiscard]] std::uint64_t position() const { return m_position; }
    /// From `start` up to the position.
    [[nodiscard]] Bytes since(std::uint64_t start) const { return m_file.slice(start, m_position - start); }

    template <typename T>
    [[nodiscard]] T number() {
        std::array<char, sizeof(T)> bytes{};
        std::memcpy(bytes.data(), take(sizeof(T)).data(), sizeof(T));
        if (m_bigEndian) std::ranges::reverse(bytes);
        return std::bit_cast<T>(bytes);
    }
    /// A length, a count or a dimension, which version 1 has in 32 bits.
    [[nodiscard]] std::uint64_t size() { return m_version == 1 ? number<std::uint32_t>() : number<std::uint64_t>(); }
    /// The same for a count of things that follow. Each takes at least a byte, so this throws if fewer bytes are left.
    [[nodiscard]] std::uint64_t count();
    /// Valid until the next read.
    [[nodiscard]] std::string_view text() { return take(size()); }
    void skip(std::uint64_t bytes);

private:
    [[nodiscard]] std::string_view take(std::uint64_t bytes) {
        const std::uint64_t inBuffer = m_position - m_bufferStart;
        if (inBuffer > m_buffer.size() || bytes > m_buffer.size() - inBuffer) refill(bytes);
        m_position += bytes;
        return {m_buffer.data() + (m_position - bytes - m_bufferStart), bytes};
    }
    /// Throws the `Error` for a truncated file unless that many bytes follow the position.
    void requireBytes(std::uint64_t bytes) const;
    void refill(std::uint64_t leastBytes);

    Bytes m_file;
    const Progress& m_progress;
    std::string m_buffer;
    std::uint64_t m_bufferStart = 0;
    std::uint64_t m_position = 0;
    std::uint32_t m_version = 0;
    bool m_bigEndian = false;
};

} // namespace netlens::gguf
