#include "formats/pytorch/pickle/input.h"

#include "core/base/error.h"

#include <algorithm>

namespace netlens::pickle {

void Input::require(std::uint64_t count) const {
    if (!m_bytes.holds(m_position, count)) throw Error(Text::tr("The file is truncated: it ends inside a pickle."));
}

void Input::moveWindow(std::size_t count) {
    require(count);
    // The window grows with the pickle: some files are thousands of tiny ones.
    constexpr std::uint64_t kSmallestWindow = 512;
    constexpr std::uint64_t kLargestWindow = 65536;
    const std::uint64_t wanted =
        std::max<std::uint64_t>(count, std::clamp(m_position, kSmallestWindow, kLargestWindow));
    const std::uint64_t windowEnd = m_windowStart + m_window.size();
    // Only what is new is read, since a deflated entry is slow to go back in.
    m_window.erase(0, std::min(m_position, windowEnd) - m_windowStart);
    const std::size_t kept = m_window.size();
    m_windowStart = m_position;
    m_window.resize(std::min(wanted, m_bytes.size() - m_position));
    m_bytes.read(m_position + kept, std::span(m_window).subspan(kept));
}

std::string Input::line() {
    std::string text;
    for (char next = number<char>(); next != '\n'; next = number<char>()) text += next;
    return text;
}

Bytes Input::skip(std::uint64_t count) {
    require(count);
    m_position += count;
    return m_bytes.slice(m_position - count, count);
}

} // namespace netlens::pickle
