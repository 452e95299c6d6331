#include "formats/gguf/cursor.h"

namespace netlens::gguf {

Cursor::Cursor(Bytes file, const Progress& progress) : m_file(std::move(file)), m_progress(progress) {
    if (take(4) != "GGUF") throw Error(Text::tr("This is not a GGUF file."));
    // Nothing but the version tells the byte order.
    m_bigEndian = m_file.number<std::uint16_t>(m_position) == 0;
    m_version = number<std::uint32_t>();
    if (m_version < 1 || m_version > 3) throw Error(Text::tr("Version {} of GGUF is not known.", m_version));
}

std::uint64_t Cursor::count() {
    const std::uint64_t count = size();
    requireBytes(count);
    return count;
}

void Cursor::skip(std::uint64_t bytes) {
    requireBytes(bytes);
    m_position += bytes;
}

void Cursor::requireBytes(std::uint64_t bytes) const {
    if (!m_file.holds(m_position, bytes)) static_cast<void>(m_file.slice(m_position, bytes));
}

void Cursor::refill(std::uint64_t leastBytes) {
    constexpr std::uint64_t kBufferSize = 65536;
    m_progress.checkCancelled();
    m_bufferStart = m_position;
    m_buffer =
        m_file.slice(m_position, std::max(leastBytes, std::min(kBufferSize, m_file.size() - m_position))).readAll();
}

} // namespace netlens::gguf
