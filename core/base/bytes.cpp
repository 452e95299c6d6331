#include "core/base/bytes.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "core/base/progress.h"

#include <bit>
#include <mutex>

namespace netlens {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers in files are read as they are");

constexpr std::uint64_t kPieceSize = std::uint64_t{1} << 18U;

class MemoryStore : public ByteStore {
public:
    explicit MemoryStore(std::string content) : m_content(std::move(content)) {}
    void read(std::uint64_t offset, std::span<char> out) const override {
        m_content.copy(out.data(), out.size(), offset);
    }

private:
    std::string m_content;
};

class DeferredStore : public ByteStore {
public:
    DeferredStore(std::uint64_t size, std::function<std::string()> make) : m_size(size), m_make(std::move(make)) {}
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t /*end*/) const override { return m_size; }
    void read(std::uint64_t offset, std::span<char> out) const override {
        {
            const std::lock_guard lock(m_mutex);
            if (m_content.missing()) m_content = Bytes::owning(m_make());
        }
        m_content.read(offset, out);
    }

private:
    std::uint64_t m_size;
    std::function<std::string()> m_make;
    mutable std::mutex m_mutex;
    mutable Bytes m_content;
};

} // namespace

Bytes Bytes::owning(std::string content) {
    const std::size_t size = content.size();
    LoadBudget::spendWork(size);
    return {std::make_shared<MemoryStore>(std::move(content)), size};
}

Bytes Bytes::deferred(std::uint64_t size, std::function<std::string()> make) {
    return {std::make_shared<DeferredStore>(size, std::move(make)), size};
}

void Bytes::require(std::uint64_t offset, std::uint64_t size) const {
    if (!holds(offset, size)) {
        throw Error(Text::tr("The file is truncated or damaged: {0} bytes at offset {1} lie past the end of a part of "
                             "{2} bytes.",
                             size, offset, m_size));
    }
}

Bytes Bytes::slice(std::uint64_t offset, std::uint64_t size) const {
    require(offset, size);
    Bytes part(m_store, size);
    part.m_offset = m_offset + offset;
    return part;
}

void Bytes::read(std::uint64_t offset, std::span<char> out) const {
    require(offset, out.size());
    LoadBudget::noteRead(out.size());
    if (!out.empty()) m_store->read(m_offset + offset, out);
}

std::string Bytes::readAll() const {
    if (m_size > limits::kStructureBytes) throwStructureTooLarge(m_size);
    // In steps, so that a size that is only claimed takes no memory before the read fails.
    constexpr std::uint64_t kStep = std::uint64_t{16} << 20U;
    std::string content;
    content.reserve(m_size);
    for (std::uint64_t done = 0; done < m_size; done = content.size()) {
        content.resize(std::min(done + kStep, m_size));
        read(done, std::span(content).subspan(done));
    }
    return content;
}

std::string Bytes::head(std::uint64_t count) const {
    return slice(0, std::min(count, m_size)).readAll();
}

void throwStructureTooLarge(std::uint64_t size) {
    throw Error(Text::tr("A part of the file takes {0}; the limit is {1}.", formatBytes(size),
                         formatBytes(limits::kStructureBytes)));
}

std::uint64_t hashContent(const Bytes& bytes, const Progress& progress) {
    std::uint64_t hash = hashCombine(0, bytes.size());
    for (std::uint64_t at = 0; at < bytes.size(); at += kPieceSize) {
        progress.checkCancelled();
        hash = hashCombine(hash, hashBytes(bytes.from(at).head(kPieceSize)));
    }
    return hash;
}

bool haveSameContent(const Bytes& a, const Bytes& b, const Progress& progress) {
    if (a.size() != b.size()) return false;
    for (std::uint64_t at = 0; at < a.size(); at += kPieceSize) {
        progress.checkCancelled();
        if (a.from(at).head(kPieceSize) != b.from(at).head(kPieceSize)) return false;
    }
    return true;
}

} // namespace netlens
