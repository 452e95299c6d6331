#pragma once

#include "core/io/bytes.h"

#include <string_view>

namespace netlens {

/// A file that may be a model, with the peeking that all formats share, each done once.
class Source {
public:
    static constexpr std::uint64_t kHeadSize = 65536;

    explicit Source(Bytes bytes) : m_bytes(std::move(bytes)), m_head(m_bytes.head(kHeadSize)) {}

    [[nodiscard]] const Bytes& bytes() const { return m_bytes; }
    /// The first `kHeadSize` bytes, or all if there are fewer.
    [[nodiscard]] std::string_view head() const { return m_head; }
    [[nodiscard]] bool hasAt(std::size_t offset, std::string_view magic) const {
        return offset <= m_head.size() && head().substr(offset).starts_with(magic);
    }

private:
    Bytes m_bytes;
    std::string m_head;
};

} // namespace netlens
