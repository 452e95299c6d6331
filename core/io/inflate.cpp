#include "core/io/inflate.h"

#include "core/base/error.h"
#include "core/base/load_budget.h"

#include <zlib.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

namespace netlens {
namespace {

constexpr std::uint64_t kRestartEvery = std::uint64_t{4} << 20U;
constexpr std::size_t kInflateBlock = 65536;
constexpr std::size_t kIdleDecoders = 8;
constexpr std::uint64_t kBestDeflateRatio = 1032;

[[noreturn]] void throwBadDeflate() {
    throw Error(Text::tr("The archive is damaged: a compressed entry cannot be inflated."));
}

} // namespace

/// A place in one stream, with the state that inflating from there needs.
class DeflateDecoder {
public:
    explicit DeflateDecoder(std::uint64_t start) : m_start(start) {
        if (inflateInit2(&m_state, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    }
    DeflateDecoder(const DeflateDecoder& other)
        : m_start(other.m_start), m_read(other.m_read), m_position(other.m_position) {
        if (inflateCopy(&m_state, const_cast<z_stream*>(&other.m_state)) != Z_OK) throw std::bad_alloc();
    }
    DeflateDecoder& operator=(const DeflateDecoder&) = delete;
    ~DeflateDecoder() { inflateEnd(&m_state); }

    [[nodiscard]] std::uint64_t start() const { return m_start; }
    [[nodiscard]] std::uint64_t position() const { return m_position; }

    void fill(const Bytes& file, std::span<char> out) {
        std::vector<char> input(std::min(out.size() + 512, kInflateBlock));
        m_state.next_out = reinterpret_cast<Bytef*>(out.data());
        m_state.avail_out = static_cast<uInt>(out.size());
        while (m_state.avail_out > 0) {
            const Bytes rest = file.from(m_start + m_read);
            m_state.next_in = reinterpret_cast<Bytef*>(input.data());
            m_state.avail_in = static_cast<uInt>(std::min<std::uint64_t>(input.size(), rest.size()));
            rest.read(0, {input.data(), m_state.avail_in});
            const int status = inflate(&m_state, Z_NO_FLUSH);
            if (status != Z_OK && (status != Z_STREAM_END || m_state.avail_out > 0)) throwBadDeflate();
            m_read += reinterpret_cast<const char*>(m_state.next_in) - input.data();
        }
        m_position += out.size();
    }

private:
    std::uint64_t m_start;
    // zlib's own totals have only 32 bits on Windows.
    std::uint64_t m_read = 0;
    std::uint64_t m_position = 0;
    z_stream m_state{};
};

class Inflater::Decoders {
public:
    explicit Decoders(Bytes file) : m_file(std::move(file)) {}
    [[nodiscard]] const Bytes& file() const { return m_file; }

    void read(std::uint64_t start, std::uint64_t offset, std::span<char> out) {
        LoadBudget::spendMemory(out.size());
        std::unique_ptr<DeflateDecoder> decoder = take(start, offset);
        LoadBudget::spendWork(offset - decoder->position());
        std::vector<char> skipped(std::min<std::uint64_t>(offset - decoder->position(), kInflateBlock));
        while (decoder->position() < offset) {
            advance(*decoder, {skipped.data(), std::min<std::uint64_t>(skipped.size(), offset - decoder->position())});
        }
        advance(*decoder, out);

        const std::lock_guard lock(m_mutex);
        if (m_idle.size() == kIdleDecoders) m_idle.erase(m_idle.begin());
        m_idle.push_back(std::move(decoder));
    }

private:
    /// A decoder for the stream at `start`, as near before `offset` as possible: an idle one, a copy of a restart
    /// point, or else a new one.
    std::unique_ptr<DeflateDecoder> take(std::uint64_t start, std::uint64_t offset) {
        const std::lock_guard lock(m_mutex);
        const auto restart = m_restarts.lower_bound(std::pair(start, offset));
        const bool canRestart = restart != m_restarts.end() && restart->first.first == start;
        std::uint64_t nearest = canRestart ? restart->first.second : 0;
        auto best = m_idle.end();
        for (auto each = m_idle.begin(); each != m_idle.end(); ++each) {
            const std::uint64_t position = (*each)->position();
            if ((*each)->start() != start || position < nearest || position > offset) continue;
            nearest = position;
            best = each;
        }
        if (best == m_idle.end()) {
            return canRestart ? std::make_unique<DeflateDecoder>(restart->second)
                              : std::make_unique<DeflateDecoder>(start);
        }
        std::unique_ptr<DeflateDecoder> decoder = std::move(*best);
        m_idle.erase(best);
        return decoder;
    }

    void advance(DeflateDecoder& decoder, std::span<char> out) {
        while (!out.empty()) {
            const std::size_t count =
                std::min<std::uint64_t>(out.size(), kRestartEvery - decoder.position() % kRestartEvery);
            decoder.fill(m_file, out.first(count));
            out = out.subspan(count);
            if (decoder.position() % kRestartEvery != 0) continue;
            const std::lock_guard lock(m_mutex);
            m_restarts.try_emplace({decoder.start(), decoder.position()}, decoder);
        }
    }

    Bytes m_file;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<DeflateDecoder>> m_idle; ///< the least recently used first
    /// By stream and position, descending.
    std::map<std::pair<std::uint64_t, std::uint64_t>, DeflateDecoder, std::greater<>> m_restarts;
};

class Inflater::Stream : public ByteStore {
public:
    Stream(std::shared_ptr<Decoders> decoders, std::uint64_t start) : m_decoders(std::move(decoders)), m_start(start) {}
    void read(std::uint64_t offset, std::span<char> out) const override { m_decoders->read(m_start, offset, out); }
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t end) const override {
        return end + m_decoders->file().decodingCost(m_start + end);
    }

private:
    std::shared_ptr<Decoders> m_decoders;
    std::uint64_t m_start;
};

Inflater::Inflater(Bytes file) : m_decoders(std::make_shared<Decoders>(std::move(file))) {}

Bytes Inflater::stream(std::uint64_t offset, std::uint64_t size) const {
    if (size / kBestDeflateRatio > m_decoders->file().from(offset).size()) throwBadDeflate();
    return {std::make_shared<Stream>(m_decoders, offset), size};
}

} // namespace netlens
