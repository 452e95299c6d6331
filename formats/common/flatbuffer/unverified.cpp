#include "formats/common/flatbuffer/unverified.h"

#include <map>
#include <utility>

namespace netlens::flat {
namespace {

class PagedStore : public ByteStore {
public:
    explicit PagedStore(Bytes bytes) : m_bytes(std::move(bytes)) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        const std::uint64_t start = offset - offset % kPageSize;
        if (out.size() > start + kPageSize - offset) return m_bytes.read(offset, out);
        auto page = m_pages.find(start);
        if (page == m_pages.end()) {
            if (m_pages.size() == kMostPages) m_pages.clear();
            page = m_pages.emplace(start, m_bytes.from(start).head(kPageSize)).first;
        }
        page->second.copy(out.data(), out.size(), offset - start);
    }

private:
    static constexpr std::uint64_t kPageSize = 512;
    static constexpr std::size_t kMostPages = 64;

    Bytes m_bytes;
    mutable std::map<std::uint64_t, std::string> m_pages;
};

} // namespace

Bytes withPageCache(const Bytes& bytes) {
    return {std::make_shared<PagedStore>(bytes), bytes.size()};
}

} // namespace netlens::flat
