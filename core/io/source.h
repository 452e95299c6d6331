#pragma once

#include "core/io/archive.h"

#include <string_view>

namespace netlens {

/// A file that may be a model, with the peeking that all formats share, each done once. For one thread.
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
    /// The index, if the file is a sound zip or tar; else null. The registry reports a damaged one.
    [[nodiscard]] const Archive* archive() const;
    /// The head from its opening brace on, if it starts like a JSON object; else empty.
    [[nodiscard]] std::string_view jsonHead() const;

private:
    Bytes m_bytes;
    std::string m_head;
    mutable bool m_indexed = false;
    mutable std::optional<Archive> m_archive;
};

} // namespace netlens
