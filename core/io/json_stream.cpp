#include "core/io/json_stream.h"

#include "core/base/limits.h"
#include "core/base/load_budget.h"

#include <bit>
#include <cstring>
#include <future>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace netlens {
namespace {

/// Small enough that a batch and what it is parsed into stay in the processor's cache.
constexpr std::size_t kJsonBatch = std::size_t{64} << 10U;
/// From this size on a document is parsed on a second thread, in batches large enough to be worth a thread.
constexpr std::uint64_t kLargeJson = std::uint64_t{8} << 20U;
constexpr std::size_t kLargeJsonBatch = std::size_t{512} << 10U;
constexpr std::size_t kJsonReadAhead = 4 * kJsonBatch;
constexpr std::size_t kJsonBlock = 64;
static_assert(kJsonBlock <= JsonDocument::kPadding);

[[noreturn]] void throwBadJson() {
    throw Error(Text::tr("The JSON text is truncated or damaged."));
}

/// A bit for each character of a block that is `wanted` once the bits of `ignored` are set in it.
std::uint64_t positionsOf(const char* block, char wanted, char ignored = 0) {
    std::uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kJsonBlock; at += 16) {
        const __m128i text = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + at));
        const __m128i equal = _mm_cmpeq_epi8(_mm_or_si128(text, _mm_set1_epi8(ignored)), _mm_set1_epi8(wanted));
        bits |= static_cast<std::uint64_t>(_mm_movemask_epi8(equal)) << at;
    }
#else
    for (std::size_t at = 0; at < kJsonBlock; ++at) bits |= std::uint64_t{(block[at] | ignored) == wanted} << at;
#endif
    return bits;
}

/// Tells, block after block, which characters lie outside strings.
class StringTracker {
public:
    std::uint64_t outside(const char* block) {
        std::uint64_t escaped = std::exchange(m_escaped, 0);
        for (std::uint64_t slashes = positionsOf(block, '\\') & ~escaped; slashes != 0;) {
            const std::uint64_t first = slashes & -slashes;
            escaped |= first << 1U;
            m_escaped = first >> 63U;
            slashes &= ~(first | escaped);
        }
        std::uint64_t inside = positionsOf(block, '"') & ~escaped;
#pragma GCC unroll 6
        for (unsigned shift = 1; shift < kJsonBlock; shift *= 2) inside ^= inside << shift;
        inside ^= m_inside;
        m_inside = -(inside >> 63U);
        return ~inside;
    }

private:
    std::uint64_t m_escaped = 0; ///< 1 if the last block ended in a backslash that escapes
    std::uint64_t m_inside = 0;  ///< all ones if it ended inside a string
};

} // namespace

JsonStream::JsonStream(Bytes bytes, Progress& progress) : m_bytes(std::move(bytes)), m_progress(progress) {
    readMore();
    m_start = m_end - skipJsonLead(unread()).size();
}

void JsonStream::readMore() {
    if (m_read == m_bytes.size()) throwBadJson();
    m_progress.report(m_read, m_bytes.size());
    const std::size_t kept = m_end - m_start;
    if (kept > limits::kStructureBytes) throwStructureTooLarge(m_bytes.size());
    const std::size_t count = std::min<std::uint64_t>(kJsonReadAhead, m_bytes.size() - m_read);
    const std::size_t needed = 1 + kept + count + JsonDocument::kPadding;
    if (needed > m_capacity) {
        m_capacity = 2 * needed;
        auto larger = std::make_unique_for_overwrite<char[]>(m_capacity);
        if (kept > 0) std::memcpy(larger.get() + 1, m_buffer.get() + m_start, kept);
        m_buffer = std::move(larger);
    } else if (m_start > 1) {
        std::memmove(m_buffer.get() + 1, m_buffer.get() + m_start, kept);
    }
    m_bytes.read(m_read, {m_buffer.get() + 1 + kept, count});
    m_read += count;
    m_start = 1;
    m_end = 1 + kept + count;
    std::memset(m_buffer.get() + m_end, ' ', JsonDocument::kPadding);
}

char JsonStream::peek() {
    while (true) {
        m_start += std::min(unread().find_first_not_of(" \t\r\n"), unread().size());
        if (m_start < m_end) return m_buffer[m_start];
        readMore();
    }
}

std::size_t JsonStream::measure(char separator, std::size_t least) {
    // Brackets and braces differ only in this bit, so one comparison finds both.
    constexpr char kBraceBit = '{' ^ '[';
    StringTracker strings;
    std::int64_t depth = 0;
    for (std::size_t at = 0;; at += kJsonBlock) {
        const std::size_t held = m_end - m_start;
        if (at >= held || (at + kJsonBlock > held && m_read < m_bytes.size())) readMore();
        const char* block = m_buffer.get() + m_start + at;
        const std::uint64_t outside = strings.outside(block);
        const std::uint64_t opening = positionsOf(block, '{', kBraceBit) & outside;
        const std::uint64_t closing = positionsOf(block, '}', kBraceBit) & outside;
        const std::uint64_t separators = at >= least ? positionsOf(block, separator) & outside : 0;
        for (std::uint64_t marks = opening | closing | separators; marks != 0; marks &= marks - 1) {
            const int index = std::countr_zero(marks);
            const auto opens = static_cast<std::int64_t>((opening >> index) & 1U);
            if (depth == 0 && opens == 0) return at + index;
            depth += opens - static_cast<std::int64_t>((closing >> index) & 1U);
        }
    }
}

void JsonStream::takeCharacter(char expected) {
    if (m_buffer[m_start] != expected) throwBadJson();
    ++m_start;
}

JsonDocument JsonStream::takeUntil(char separator) {
    const std::size_t size = measure(separator, 0);
    JsonDocument document;
    document.parsePadded(unread().substr(0, size));
    m_start += size;
    return document;
}

JsonDocument JsonStream::value() {
    return takeUntil(',');
}

void JsonStream::members(const std::function<void(std::string_view key)>& visit) {
    if (peek() != '{') throwBadJson();
    ++m_start;
    for (bool first = true; peek() != '}'; first = false) {
        if (!first) takeCharacter(',');
        const JsonDocument key = takeUntil(':');
        takeCharacter(':');
        visit(key.root().string());
    }
    ++m_start;
}

bool JsonStream::takeBatch(char opener, std::size_t size, JsonDocument& batch) {
    const char closer = opener == '[' ? ']' : '}';
    ++m_start;
    const std::size_t length = measure(',', size);
    // The commas around a batch become its brackets.
    char* text = m_buffer.get() + m_start - 1;
    text[0] = opener;
    const char ending = std::exchange(text[length + 1], closer);
    if (ending != ',' && ending != closer) throwBadJson();
    batch.parsePadded({text, length + 2});
    m_start += length;
    return ending == ',';
}

void JsonStream::batches(const std::function<void(Json batch)>& visit) {
    const char opener = peek();
    if (opener != '[' && opener != '{') throwBadJson();
    // Inflating stays on this thread, whose load budget must pay for it.
    const bool parsesAhead = m_bytes.size() >= kLargeJson && m_bytes.decodingCost(m_bytes.size()) == 0;
    JsonDocument batch;
    JsonDocument next;
    for (bool more = takeBatch(opener, kJsonBatch, batch); more;) {
        if (!parsesAhead) {
            visit(batch.root());
            more = takeBatch(opener, kJsonBatch, batch);
            continue;
        }
        const std::uint64_t readBefore = m_read;
        auto parsing = std::async(std::launch::async, [&] { return takeBatch(opener, kLargeJsonBatch, next); });
        visit(batch.root());
        more = parsing.get();
        LoadBudget::noteRead(m_read - readBefore);
        std::swap(batch, next);
    }
    visit(batch.root());
    ++m_start;
}

} // namespace netlens
